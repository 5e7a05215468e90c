"""Quicksand positions set up directly, for what takes many turns to reach."""

from dataclasses import replace

from games import Position, game


def position_with(board, *, reserves=((1, 1, 1), (1, 1, 1)), score=0, quiet=0):
    """Red to move, with `score` pips. `board` is like `"a1=1L b1=2S"`."""
    quicksand = game("quicksand")
    state = {
        "board": dict(entry.split("=") for entry in board.split()),
        "reserves": reserves,
        "captures": [[3] * (score // 3) + [1] * (score % 3), []],
        "played": 200,
        "quiet": quiet,
    }
    return replace(Position.start(quicksand), state=quicksand.load(state))
