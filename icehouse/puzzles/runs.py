"""The endless run in one game: a person's rating, and the puzzle that suits it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.utils import timezone

from games import Game
from icehouse.people.models import Person
from icehouse.puzzles.collection import puzzles_of
from icehouse.puzzles.models import Attempt
from icehouse.puzzles.puzzle import Puzzle

FIRST_RATING = 800
_POINTS_A_GRADE = 200
#: Elo's K. It is large for the first few puzzles, so that a strong player soon gets hard ones.
_EARLY_PUZZLES, _EARLY_STAKE, _STAKE = 10, 120, 48


@dataclass(frozen=True)
class Run:
    game: Game[Any]
    #: By puzzle, the earliest first.
    attempts: dict[str, Attempt]

    @staticmethod
    def of(person: Person | None, game: Game[Any]) -> "Run":
        rows = Attempt.objects.filter(person=person, game=game.key).order_by("pk") if person else ()
        return Run(game, {attempt.puzzle: attempt for attempt in rows})

    @cached_property
    def changes(self) -> dict[str, int]:
        """What each puzzle did to the rating."""
        rating, changes = FIRST_RATING, dict[str, int]()
        for puzzle_id, attempt in self.attempts.items():
            expected = 1 / (1 + 10 ** ((_rating_of(attempt.grade) - rating) / 400))
            stake = _EARLY_STAKE if len(changes) < _EARLY_PUZZLES else _STAKE
            changes[puzzle_id] = round(stake * (attempt.is_clean - expected))
            rating += changes[puzzle_id]
        return changes

    @cached_property
    def rating(self) -> int:
        return FIRST_RATING + sum(self.changes.values())

    @property
    def total(self) -> int:
        return len(puzzles_of(self.game))

    @property
    def solved(self) -> int:
        shipped = puzzles_of(self.game)
        return sum(each.is_solved and each.puzzle in shipped for each in self.attempts.values())

    def next_puzzle(self, after: str = "") -> Puzzle:
        """A new one of the nearest grade. With none left, the one that was tried longest ago.

        Equals are taken in the order of their ids from `after`, so skipping goes through them all.
        """
        others = [each for each in puzzles_of(self.game).values() if each.id != after]
        if fresh := [each for each in others if each.id not in self.attempts]:
            return min(fresh, key=lambda each: (self._distance(each), each.id < after, each.id))
        # Skipping stores nothing, so it must lead past the skipped one, and not back to it.
        queue = sorted(others, key=lambda each: self.attempts[each.id].last_tried_at)
        last = self.attempts.get(after)
        later = (
            e for e in queue if last and self.attempts[e.id].last_tried_at > last.last_tried_at
        )
        return next(later, queue[0])

    def _distance(self, puzzle: Puzzle) -> int:
        return abs(_rating_of(puzzle.grade) - self.rating)


def note_try(person: Person, puzzle: Puzzle, *, solved: bool) -> bool:
    """Store a solve or a miss. Returns whether it was the first, which alone is rated."""
    latest = {"last_tried_at": timezone.now()} | ({"is_solved": True} if solved else {})
    first = {"grade": puzzle.grade, "is_clean": solved, "is_solved": solved} | latest
    _attempt, is_first = Attempt.objects.update_or_create(
        person=person,
        game=puzzle.game.key,
        puzzle=puzzle.id,
        defaults=latest,
        create_defaults=first,
    )
    return is_first


def _rating_of(grade: int) -> int:
    return FIRST_RATING + (grade - 1) * _POINTS_A_GRADE
