"""What study asks the computer. These run in the bots' processes, so they need no Django."""

from math import tanh
from typing import NamedTuple

from games import Position
from games.bots import Limit, TimeUp, after_pass, analyse, best_capture, best_moves, compare_move

#: Limited by nodes, a move gets the same verdict in a review and when it is tried again.
NODES_A_MOVE = 50_000
#: Of processor time. It ends the thought first only where a game's nodes are not compiled.
SECONDS_A_MOVE = 0.3
#: A lead or a loss this large is the search seeing the end of the game, and no count of points.
DECISIVE = 15
#: A line's later moves are little more than guesses.
_LINE_LENGTH = 6
#: A lead of this many points wins seven games in eight. Beyond it, more matters little.
_CLEAR_LEAD = 5
_MOVES_ADVISED = 3
_A_GLANCE = Limit(depth=1, nodes=5000)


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


class Counsel(NamedTuple):
    """The best few moves, the best first, and what the opponent threatens."""

    outlooks: tuple[Outlook, ...]
    #: The position if the mover did nothing. Without it, nothing is known of threats.
    passed: Position | None
    #: The opponent's best capture or win there, if they have one.
    threat: str | None

    @property
    def best(self) -> str:
        return self.outlooks[0].best


def chances(lead: float) -> float:
    """Of winning with a lead of so many points, from 0 to 1. It is a rule of thumb."""
    return (1 + tanh(lead / _CLEAR_LEAD)) / 2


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


def consult(position: Position, time_up: TimeUp) -> Counsel:
    """The same with its reasons."""
    (seat,) = position.awaited
    passed = after_pass(position)
    threat = best_capture(passed, _A_GLANCE) if passed else None
    outlooks = (
        Outlook(_first_seats(each.score, seat), _settled(position, each.line))
        for each in best_moves(position, Limit(time_up=time_up), _MOVES_ADVISED)
    )
    return Counsel(tuple(outlooks), passed, threat)


def _settled(position: Position, line: tuple[str, ...]) -> tuple[str, ...]:
    """A line's first moves. Cut in the middle of an exchange, it would promise a false gain."""
    moves: list[str] = []
    has_captured = False
    while not position.outcome and len(moves) < 2 * _LINE_LENGTH:
        if len(moves) < len(line):
            move = line[len(moves)]
        elif has_captured and (answer := analyse(position, _A_GLANCE)):
            move = answer.best
        else:
            break
        before, position = position, position.play({position.awaited[0]: move}).position
        has_captured = position.scores != before.scores
        if not has_captured and len(moves) >= min(len(line), _LINE_LENGTH):
            break
        moves.append(move)
    return tuple(moves)


def _first_seats(score: float, mover: int) -> float:
    return round(score if mover == 1 else -score, 2)
