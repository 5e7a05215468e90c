"""What a Quicksand position looks like."""

from functools import lru_cache

from games.coasters import GRID, TILES
from games.phrases import Phrase, say, say_count
from games.pyramids import LETTERS, SIZES, Reserve, lone_pile, opponent, piece
from games.quicksand.endings import outcome
from games.quicksand.rules import QUIET_LIMIT, State
from games.scene import Scene, Stash, Stock

#: How many turns ahead the caption starts to count down to a draw.
_WARNING = 20


def scene(state: State) -> Scene:
    """The board, and each player's store and captures."""
    squares = zip(GRID.names, state.board, strict=True)
    return Scene(
        GRID.size,
        "coasters",
        TILES,
        {name: lone_pile(*pyramid) for name, pyramid in squares if pyramid},
        tuple(_stash(seat, state.reserves[seat - 1], state.captures[seat - 1]) for seat in (1, 2)),
        caption=_caption(state),
    )


def _caption(state: State) -> Phrase:
    if outcome(state):
        return say("Turn {turn}", turn=state.played)
    if (left := QUIET_LIMIT - state.quiet) <= _WARNING:
        return say_count(
            "A draw in {count} turn, unless someone scores",
            "A draw in {count} turns, unless someone scores",
            left,
        )
    return say("Turn {turn}", turn=state.played + 1)


@lru_cache(maxsize=4096)
def _stash(seat: int, reserve: Reserve, captures: tuple[int, ...]) -> Stash:
    stocks = tuple(Stock(LETTERS[size], lone_pile(seat, size), reserve[size - 1]) for size in SIZES)
    taken = tuple(piece(opponent(seat), size) for size in captures)
    return Stash(seat, stocks, taken, sum(captures))
