"""The play that shows what a try is worth, by the count that proved the puzzle."""

from collections.abc import Iterator

from games import Position
from games.bots import Limit, TimeUp, analyse
from icehouse.puzzles.puzzle import lead, play


def play_out(tried: Position, depth: int, time_up: TimeUp) -> list[str]:
    """Best play after a try: the reply, and on to the last capture or the end of the game.

    `depth` is the puzzle's, which counts the try as one turn.
    """
    moves, shown, before = [], 1, tried
    for move, after in _best_play(tried, depth - 1, time_up):
        moves.append(move)
        if after.outcome or after.scores != before.scores:
            shown = len(moves)
        before = after
    return moves[:shown]


def _best_play(position: Position, depth: int, time_up: TimeUp) -> Iterator[tuple[str, Position]]:
    # A search remembers only part of its line, so each turn is searched for itself.
    for left in range(max(depth, 1), 0, -1):
        best = analyse(position, Limit(depth=left, time_up=time_up), pips_only=True)
        if best is None:
            return
        seat, position = position.awaited[0], play(position, best.best).position
        yield best.best, position

    # The count ends with a capture by each side, where that pays.
    if best and best.line[1:] and not position.outcome and lead(position, seat) != best.score:
        position = play(position, best.line[1]).position
        yield best.line[1], position
        if not position.outcome and lead(position, seat) != best.score:
            yield _largest_capture(position)


def _largest_capture(position: Position) -> tuple[str, Position]:
    seat = position.awaited[0]

    def worth(option: tuple[str, Position]) -> tuple[bool, int]:
        _move, after = option
        return bool(after.outcome and seat in after.outcome.winners), lead(after, seat)

    moves = position.menu(seat).moves()
    return max(((move, play(position, move).position) for move in moves), key=worth)
