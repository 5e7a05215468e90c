"""Results take over what meetings and the records against the computer's levels held."""

from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef

# It is grouped because 0.2.0 let two rated seats belong to one person, who was then met twice.
_ONE_FOR_EACH_OPPONENT = """
    INSERT INTO rivals_result (
        table_id, person_id, seat, outcome, game, is_against_bots, listed, ended_at,
        level, opponent_id, head_to_head
    )
    SELECT
        r.table_id, r.person_id, r.seat, r.outcome, r.game, r.is_against_bots, r.listed, r.ended_at,
        '', m.opponent_id, MAX(m.outcome)
    FROM rivals_result r
    JOIN rivals_meeting m ON m.table_id = r.table_id AND m.person_id = r.person_id
    GROUP BY r.id, m.opponent_id
"""


def add_opponents(apps: Any, editor: Any) -> None:
    results, meetings = (
        apps.get_model(name).objects.using(editor.connection.alias)
        for name in ("rivals.Result", "rivals.Meeting")
    )
    editor.execute(_ONE_FOR_EACH_OPPONENT)
    met = meetings.filter(table=OuterRef("table"), person=OuterRef("person"))
    results.filter(Exists(met), opponent=None).delete()


def add_levels(apps: Any, editor: Any) -> None:
    """A deleted person has left the ladder. A guest whose merge was cut short has not."""
    results, seats = (
        apps.get_model(name).objects.using(editor.connection.alias)
        for name in ("rivals.Result", "tables.Seat")
    )
    whole_games = results.filter(is_against_bots=True, table__opening=0)
    counted = whole_games.exclude(person__is_active=False, person__heir=None)
    other_seats = seats.filter(table=OuterRef("table")).exclude(number=OuterRef("seat"))
    for level in set(seats.exclude(bot="").values_list("bot", flat=True)):
        counted.filter(~Exists(other_seats.exclude(bot=level))).update(level=level)


class Migration(migrations.Migration):
    dependencies = [
        ("people", "0002_heirs_placeholders_and_search"),
        ("rivals", "0004_opponents_and_levels"),
    ]

    operations = [
        migrations.RunPython(add_opponents, migrations.RunPython.noop),
        migrations.RunPython(add_levels, migrations.RunPython.noop),
    ]
