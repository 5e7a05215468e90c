"""How far someone has come in a puzzle. The address tells it to them, and to nobody else."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, reduce

from django.conf import settings
from django.urls import reverse
from django.utils.crypto import salted_hmac

from games import Position, Turn
from icehouse.people.models import Person
from icehouse.puzzles.goals import Goal, goal_of
from icehouse.puzzles.puzzle import Puzzle, Solution, length_of, play


@dataclass(frozen=True)
class Solving:
    puzzle: Puzzle
    #: What is left to find: nothing, once the puzzle is solved.
    solution: Solution
    #: The good moves so far.
    found: tuple[str, ...] = ()
    #: Those moves and the replies to them.
    turns: tuple[Turn, ...] = ()

    @staticmethod
    def start(puzzle: Puzzle) -> "Solving":
        return Solving(puzzle, puzzle.solution)

    @staticmethod
    def resume(puzzle: Puzzle, person: Person, step: str) -> "Solving | None":
        """The inverse of `url_for`. A step that is not this person's gives `None`."""
        keys = [settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS]
        for found in _lines(puzzle.solution):
            if any(_step(puzzle, person, found, key) == step for key in keys):
                return reduce(Solving.then, found, Solving.start(puzzle))
        return None

    @property
    def last_turn(self) -> Turn:
        return (self.turns or self.puzzle.record.turns)[-1]

    @property
    def position(self) -> Position:
        return self.last_turn.position

    @property
    def is_solved(self) -> bool:
        return not self.solution

    @property
    def moves_left(self) -> int:
        return length_of(self.solution)

    @cached_property
    def goal(self) -> Goal:
        """What is asked of the next move."""
        return goal_of(self.position, self.solution, self.puzzle.depth)

    def url_for(self, person: Person | None) -> str:
        """It names no move, so a solver may copy it from the bar and spoil nothing."""
        if person and self.found:
            step = _step(self.puzzle, person, self.found, settings.SECRET_KEY)
            return f"{address(self.puzzle)}?step={step}"
        return address(self.puzzle)

    def then(self, move: str) -> "Solving":
        """After a move of the solution, and the reply to it."""
        turns = [play(self.position, move)]
        if sequel := self.solution[move]:
            turns.append(play(turns[0].position, sequel.reply))
        rest = sequel.solution if sequel else {}
        return Solving(self.puzzle, rest, (*self.found, move), (*self.turns, *turns))


def address(puzzle: Puzzle) -> str:
    return reverse("puzzles:puzzle", args=[puzzle.shelf, puzzle.id])


def _step(puzzle: Puzzle, person: Person, found: tuple[str, ...], key: str | bytes) -> str:
    text = " ".join([str(person.pk), puzzle.game.key, puzzle.id, *found])
    return salted_hmac("icehouse.puzzle-step", text, key, algorithm="sha256").hexdigest()[:16]


def _lines(solution: Solution) -> Iterator[tuple[str, ...]]:
    """Every run of good moves from the start, whole or not."""
    for move, sequel in solution.items():
        yield (move,)
        if sequel:
            yield from ((move, *rest) for rest in _lines(sequel.solution))
