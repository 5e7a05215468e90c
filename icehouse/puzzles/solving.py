"""How far someone has come in a puzzle. The page's address holds all of it."""

from dataclasses import dataclass
from urllib.parse import urlencode

from django.urls import reverse
from django.utils.translation import gettext as _

from games import Position, Turn
from icehouse.lib.refusals import Invalid
from icehouse.puzzles.puzzle import Puzzle, Solution, play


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
    def read(puzzle: Puzzle, found: str = "") -> "Solving":
        """The inverse of `url`. Raises `Invalid`."""
        solving = Solving(puzzle, puzzle.solution)
        for move in found.split():
            if move not in solving.solution:
                raise Invalid(_("Those moves are not this puzzle’s solution."))
            solving = solving.then(move)
        return solving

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
    def url(self) -> str:
        query = "?" + urlencode({"found": " ".join(self.found)}, safe="/") if self.found else ""
        return address(self.puzzle) + query

    def then(self, move: str) -> "Solving":
        """After a move of the solution, and the reply to it."""
        turns = [play(self.position, move)]
        if sequel := self.solution[move]:
            turns.append(play(turns[0].position, sequel.reply))
        rest = sequel.solution if sequel else {}
        return Solving(self.puzzle, rest, (*self.found, move), (*self.turns, *turns))


def address(puzzle: Puzzle) -> str:
    return reverse("puzzles:puzzle", args=[puzzle.game.key, puzzle.id])
