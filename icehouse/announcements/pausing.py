"""What a pause stops, and what it waits for. A live game is any that is not played over days."""

from datetime import timedelta
from math import ceil

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import ngettext

from icehouse.announcements.models import Announcement
from icehouse.announcements.selectors import current_pause
from icehouse.lib.refusals import Conflict
from icehouse.tables.models import Status, Table

#: A game in which no clock runs can be left for months, so after this it no longer counts.
IDLE_AFTER = timedelta(minutes=10)
#: Nobody waits at an event's page for longer, so its next round would only be forfeited.
LONG_AFTER = timedelta(minutes=15)
_MOST_MINUTES_SHOWN = 120


def check_new_game(table: Table) -> None:
    """Refuse a live game while they are paused."""
    if not table.is_slow and (pause := current_pause()):
        raise refusal(pause)


def is_long(pause: Announcement) -> bool:
    return timezone.now() - pause.made_at > LONG_AFTER


def refusal(pause: Announcement) -> Conflict:
    count = ceil((pause.ends_at - timezone.now()) / timedelta(minutes=1))
    if count <= _MOST_MINUTES_SHOWN:
        message = ngettext(
            "New live games are paused for maintenance. Try again in %(count)d minute.",
            "New live games are paused for maintenance. Try again in %(count)d minutes.",
            count,
        )
    else:
        count = ceil(count / 60)
        message = ngettext(
            "New live games are paused for maintenance. Try again in %(count)d hour.",
            "New live games are paused for maintenance. Try again in %(count)d hours.",
            count,
        )
    # Not a 503: a program would wait that out, and meanwhile lose the games that it is playing.
    return Conflict(message % {"count": count})


def live_games_running() -> list[str]:
    """The ids of those whose clock is running, or that began or had a move just now."""
    since = timezone.now() - IDLE_AFTER
    tables = Table.objects.filter(
        Q(stored_clock__isnull=False) | Q(waiting_since__gte=since), status=Status.PLAYING
    )
    return [
        table.id
        for table in tables.only("stored_clock", "waiting_since")
        if not table.is_slow
        and (table.waiting_since >= since or (table.clock and table.clock.running))
    ]
