"""Raises a flag, or adds to the one that waits. Its figures cover all of its games."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.db import transaction

from icehouse.cases.models import Case, Flag
from icehouse.cases.services import Subject, games_dealt_with, raise_flag
from icehouse.flags import selectors
from icehouse.flags.signs import SHORT_ROUNDS, SHORT_WINS, Showing, Sign
from icehouse.people.models import Person
from icehouse.rivals.models import RatingChange


class Sitting(NamedTuple):
    """One of a person's games."""

    seat: int
    ended_at: datetime
    showing: Showing


@transaction.atomic
def consider(person_id: int, sign: Sign, latest: Sequence[Sitting]) -> None:
    """The person's lock makes workers take turns, and the case's keeps it from closing midway."""
    if not Person.objects.select_for_update(no_key=True).filter(pk=person_id, is_active=True):
        return
    cases = Case.objects.waiting().select_for_update(no_key=True)
    case = cases.filter(key=Subject(person_id).key).first()
    flag = (case and case.flags.filter(sign=sign.name).first()) or Flag()
    dealt_with = games_dealt_with(person_id, sign.name)
    found = sign.find([each.showing for each in latest if each.showing.table_id not in dealt_with])
    added = [
        each
        for each in latest
        if each.showing in found and each.showing.table_id not in flag.table_ids
    ]
    if added:
        table_ids = [*flag.table_ids, *(each.showing.table_id for each in added)]
        raise_flag(person_id, sign.name, _figures(person_id, sign, flag, added), table_ids)


def _figures(person_id: int, sign: Sign, flag: Flag, added: list[Sitting]) -> dict[str, Any]:
    since = added[0].ended_at
    if stored := flag.figures.get("since"):
        since = min(since, datetime.fromisoformat(stored))
    games = {*flag.table_ids, *(each.showing.table_id for each in added)}
    # The flag keeps a game that has since been annulled, and so has no result.
    among = games | selectors.games_since(person_id, sign, since)
    figures = {"games": len(games), "among": len(among), "since": since.isoformat()}
    if sign.is_about_time:
        seconds = sum(wait.seconds for each in added if (wait := each.showing.wait))
        return figures | {"seconds": flag.figures.get("seconds", 0) + round(seconds)}
    figures["points"] = flag.figures.get("points", 0) + _points(added)
    return figures | {"rounds": SHORT_ROUNDS} if sign == SHORT_WINS else figures


def _points(games: list[Sitting]) -> int:
    """Rounded as the person's page shows each change."""
    seats = {each.showing.table_id: each.seat for each in games}
    changes = RatingChange.objects.filter(table__in=seats)
    return sum(round(c.after) - round(c.before) for c in changes if c.seat == seats[c.table_id])
