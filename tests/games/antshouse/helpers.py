"""Short ways to reach a position of Antshouse, and to read what happened in it."""

from dataclasses import replace

from games import Position, game
from games.antshouse.state import GRID

ANTSHOUSE = game("antshouse")


def position(board, seats=2, arsenals=None, **options):
    """A position that awaits orders, with pieces as in its JSON: `{"d4": "1A* 2C"}`."""
    start = Position.start(ANTSHOUSE, seats, **options)
    pieces = [
        (piece[1:], int(piece[0]), GRID.squares[square])
        for square, here in board.items()
        for piece in here.split()
    ]
    state = start.state._replace(
        phase="orders",
        awaited=start.remaining,
        arsenals=arsenals or start.state.arsenals,
        ants=tuple(sorted((seat, square) for kind, seat, square in pieces if kind != "C")),
        laden=frozenset(seat for kind, seat, _ in pieces if kind == "A*"),
        cones=tuple(sorted((square, seat) for kind, seat, square in pieces if kind == "C")),
    )
    return replace(start, state=state)


def board(record):
    return record.position.as_json()["board"]


def reserves(record, seat):
    return record.position.as_json()["reserves"][seat - 1]


def lines(record):
    """What the last turn said."""
    return [str(event.phrase) for event in record.turns[-1].events]
