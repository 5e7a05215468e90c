"""Brings the events of 0.2.0 forward, with their standings as they were."""

import secrets
from datetime import timedelta
from typing import Any

from django.contrib.auth.hashers import make_password
from django.db import migrations
from django.utils import timezone

_COUNTDOWN = timedelta(seconds=10)


def keep_scoring(apps: Any, _schema_editor: Any) -> None:
    events = apps.get_model("clubs", "Event").objects
    events.exclude(status="open").update(counts_unplayed=False)
    events.filter(acts__kind="finish").update(early_end="organiser")


def move_countdowns(apps: Any, _schema_editor: Any) -> None:
    """Each goes on from where it was when the site last served."""
    pulse = apps.get_model("tables", "Pulse").objects.first()
    stopped, downtime = (pulse.at, pulse.downtime) if pulse else (timezone.now(), timedelta())
    for event in apps.get_model("clubs", "Event").objects.exclude(next_round_at=None):
        end = min(event.next_round_at, stopped + _COUNTDOWN)
        event.countdown_end = round((end - downtime).timestamp() * 1000)
        event.save(update_fields=["countdown_end"])


def exclude_the_withdrawn(apps: Any, _schema_editor: Any) -> None:
    """Those whom an organiser withdrew, unless they are back in already."""
    acts = apps.get_model("clubs", "Act").objects.filter(kind="withdraw").exclude(subject=None)
    for act in acts.exclude(event__status="over"):
        person = act.subject.heir or act.subject
        is_back = act.event.entrants.filter(person=person).exclude(part="withdrawn").exists()
        if person.is_active and not is_back:
            act.event.exclusions.get_or_create(person=person)


def disown_bot_games(apps: Any, _schema_editor: Any) -> None:
    """An event's creator was their host, and so found them under My games."""
    pairings = apps.get_model("clubs", "Pairing").objects.filter(
        first__person=None, second__person=None, table__isnull=False
    )
    if pairings.exists():
        nobody = apps.get_model("people", "Person").objects.create(
            username=f"guest-{secrets.token_hex(12)}",
            password=make_password(None),
            is_placeholder=True,
            is_active=False,
        )
        tables = apps.get_model("tables", "Table").objects
        tables.filter(pk__in=pairings.values("table")).update(host=nobody)


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0002_exclusions_and_early_ends"),
        ("people", "0004_unique_public_ids"),
    ]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (keep_scoring, move_countdowns, exclude_the_withdrawn, disown_bot_games)
    ]
