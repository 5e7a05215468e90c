"""A person's own mistakes as puzzles: which is next, and when a missed one comes back."""

from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.records import Record
from icehouse.lib.refusals import Missing
from icehouse.people.models import Person
from icehouse.puzzles.models import Mistake
from icehouse.puzzles.puzzle import GRADES, Puzzle
from icehouse.study.sources import Source, find_source

#: In an address, where the shipped puzzles have their game.
SHELF = "mistakes"
_COMES_BACK = timedelta(days=1)


@dataclass(frozen=True)
class OwnPuzzle(Puzzle):
    """One move to find, in a game of the solver's. It has no grade, and moves no rating."""

    mistake: Mistake
    source: Source

    @property
    def record(self) -> Record:
        return self.source.record.until(self.mistake.ply - 1)

    @property
    def shelf(self) -> str:
        return SHELF


class Tally(NamedTuple):
    due: int
    #: Missed, and not yet back.
    later: int
    solved: int


def find(person: Person | None, puzzle_id: str) -> OwnPuzzle:
    """Raises `Missing`, for someone else's too."""
    found = (each for each in _kept(person).defer("solution") if each.puzzle_id == puzzle_id)
    if not (mistake := next(found, None)):
        raise Missing(
            _("You have no puzzle at this address. A mistake is shown only to its maker.")
        )
    source, solution = find_source(mistake.table_id), dict.fromkeys(mistake.solution)
    return OwnPuzzle(
        source.record.start.game,
        puzzle_id,
        opening="",
        solution=solution,
        grade=GRADES[0],
        margin=1,
        depth=mistake.depth,
        mistake=mistake,
        source=source,
    )


def next_address(person: Person | None, after: Mistake | None = None) -> str:
    """Of one that is due, if any: the newest, or the next older, so skipping goes through all."""
    due = _kept(person).filter(due_at__lte=timezone.now()).defer("solution").order_by("-pk")
    if after:
        found = due.filter(pk__lt=after.pk).first() or due.exclude(pk=after.pk).first()
    else:
        found = due.first()
    return reverse("puzzles:puzzle", args=[SHELF, found.puzzle_id]) if found else ""


def tally(person: Person) -> Tally:
    now = timezone.now()
    return Tally(
        **_kept(person).aggregate(
            due=Count("pk", filter=Q(due_at__lte=now)),
            later=Count("pk", filter=Q(due_at__gt=now)),
            solved=Count("pk", filter=Q(due_at=None)),
        )
    )


def note_try(mistake: Mistake, *, solved: bool) -> None:
    """After a miss it comes back, even if the answer is then found or copied."""
    row, now = Mistake.objects.filter(pk=mistake.pk), timezone.now()
    if solved:
        row.filter(due_at__lte=now).update(due_at=None)
    else:
        row.update(due_at=now + _COMES_BACK)
    mistake.due_at = row.values_list("due_at", flat=True).first()


def _kept(person: Person | None) -> QuerySet[Mistake]:
    if person is None:
        return Mistake.objects.none()
    return Mistake.objects.filter(person=person).exclude(table__annulled=True)
