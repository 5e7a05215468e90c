"""Days in a row on which someone solved the daily puzzle.

A day is UTC's, so that all have one puzzle. That day ends in some people's afternoon, so its
puzzle counts until the end of the next.
"""

from collections.abc import Container
from datetime import UTC, date, timedelta
from typing import NamedTuple

from django.utils import timezone

from icehouse.people.models import Person
from icehouse.puzzles.collection import daily
from icehouse.puzzles.models import SolvedDay
from icehouse.puzzles.puzzle import Puzzle

DAY = timedelta(days=1)


class Streak(NamedTuple):
    days: int
    has_today: bool
    #: The earlier days that solving yesterday's puzzle would join on, if it is still unsolved.
    at_stake: int


def today() -> date:
    return timezone.localdate(timezone=UTC)


def day_of(puzzle: Puzzle) -> date | None:
    """The day for which solving this would count now, if any."""
    now = today()
    return next((day for day in (now, now - DAY) if daily(day) is puzzle), None)


def note_solve(person: Person, puzzle: Puzzle) -> None:
    if day := day_of(puzzle):
        SolvedDay.objects.get_or_create(person=person, day=day)


def streak_of(person: Person | None) -> Streak:
    rows = SolvedDay.objects.filter(person=person).values_list("day", flat=True) if person else ()
    solved, now = set(rows), today()
    until_yesterday = _days_up_to(now - DAY, solved)
    at_stake = 0 if until_yesterday else _days_up_to(now - 2 * DAY, solved)
    return Streak(until_yesterday + (now in solved), now in solved, at_stake)


def _days_up_to(last: date, solved: Container[date]) -> int:
    count = 0
    while last - count * DAY in solved:
        count += 1
    return count
