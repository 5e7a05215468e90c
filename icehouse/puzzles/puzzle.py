"""A puzzle, and its one line of text. Nothing here needs Django."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from typing import Any, NamedTuple

from games import Game, Position, Turn, records
from games.records import Record

GRADES = range(1, 6)
MOST_MOVES = 3


class Sequel(NamedTuple):
    """The opponent's best answer to a good move, and what is then left to find."""

    reply: str
    solution: "Solution"


#: Every good move. One that ends the puzzle has no sequel.
Solution = Mapping[str, Sequel | None]


@dataclass(frozen=True)
class Puzzle:
    """Within `depth` turns, any other first move is `margin` pips worse, and a later one worse."""

    game: Game[Any]
    id: str
    #: The moves that lead to it from the start, as in a record.
    opening: str
    solution: Solution
    grade: int
    margin: int
    depth: int

    @property
    def record(self) -> Record:
        return _follow(self.game, self.opening)

    @property
    def shelf(self) -> str:
        """What stands before its id in its address."""
        return self.game.key

    @property
    def seat(self) -> int:
        """The solver's."""
        return self.record.position.awaited[0]

    @property
    def length(self) -> int:
        """How many moves the solver makes, which is the same in every branch."""
        return length_of(self.solution)

    def write(self) -> str:
        names = ("id", "grade", "margin", "depth", "opening", "solution")
        return json.dumps({name: getattr(self, name) for name in names}, separators=(",", ":"))

    @staticmethod
    def read(game: Game[Any], line: str) -> "Puzzle":
        """The inverse of `write`."""
        fields = json.loads(line)
        return Puzzle(game, **fields | {"solution": _read_solution(fields["solution"])})


def id_of(position: Position) -> str:
    """A digest of the position alone, so that a puzzle keeps its address when it is mined again."""
    return sha256(json.dumps(position.as_json(), sort_keys=True).encode()).hexdigest()[:8]


def play(position: Position, move: str) -> Turn:
    """One move by whoever is to move."""
    return position.play({position.awaited[0]: move})


def reply_to(position: Position, move: str, sequel: Sequel) -> Position:
    """The position after a good move and the opponent's answer."""
    return play(play(position, move).position, sequel.reply).position


def length_of(solution: Solution) -> int:
    """How many moves are left to find."""
    sequel = next(iter(solution.values()))
    return 1 + length_of(sequel.solution) if sequel else 1


def lead(position: Position, seat: int) -> int:
    """A seat's pips less its opponent's."""
    scores = position.scores or (0, 0)
    return 2 * scores[seat - 1] - sum(scores)


def _read_solution(data: Mapping[str, Any]) -> Solution:
    return {
        move: sequel and Sequel(sequel[0], _read_solution(sequel[1]))
        for move, sequel in data.items()
    }


@lru_cache(maxsize=32)
def _follow(game: Game[Any], opening: str) -> Record:
    return records.follow(Position.start(game), opening)
