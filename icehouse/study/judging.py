"""What study asks the computer. These run in the bots' processes, so they need no Django."""

from typing import NamedTuple

from games import Position
from games.bots import Limit, TimeUp, analyse, compare_move

#: Limited by nodes, a move gets the same verdict in a review and when it is tried again.
NODES_A_MOVE = 50_000
#: Of processor time. It ends the thought first only where a game's nodes are not compiled.
SECONDS_A_MOVE = 0.3
#: A lead or a loss this large is the search seeing the end of the game, and no count of points.
DECISIVE = 15
#: A line's later moves are little more than guesses.
_LINE_LENGTH = 6


class Judgement(NamedTuple):
    """The verdict on the move that made turn `ply`. Reviews store these, so only add fields."""

    ply: int
    seat: int
    #: In points, beside the best move.
    loss: float
    #: The best move, and the play expected after it.
    line: tuple[str, ...]
    #: After the move, in points for the first seat. The first release's reviews lack it.
    lead: float | None = None
    #: The best answer to the move.
    reply: str = ""

    @property
    def best(self) -> str:
        return self.line[0]


class Outlook(NamedTuple):
    """How a position stands, in points for the first seat, and the play expected from it."""

    lead: float
    line: tuple[str, ...]

    @property
    def best(self) -> str:
        return self.line[0]


def judge(ply: int, position: Position, move: str, time_up: TimeUp) -> Judgement:
    """Compare a move with the best, in a running game that has an engine."""
    (seat,) = position.awaited
    found = compare_move(position, move, Limit(nodes=NODES_A_MOVE, time_up=time_up))
    assert found
    line, reply = found.best.line[:_LINE_LENGTH], "".join(found.played.line[1:2])
    return Judgement(ply, seat, found.loss, line, _first_seats(found.played.score, seat), reply)


def foresee(position: Position, time_up: TimeUp) -> Outlook:
    """Analyse a running game that has an engine."""
    found = analyse(position, Limit(time_up=time_up))
    assert found
    return Outlook(_first_seats(found.score, position.awaited[0]), found.line[:_LINE_LENGTH])


def _first_seats(score: float, mover: int) -> float:
    return round(score if mover == 1 else -score, 2)
