"""What an Ambush position looks like."""

from functools import cache, lru_cache

from games.ambush.rules import TURNS, Stack, State, covered
from games.coasters import GRID, TILES
from games.phrases import Phrase, Who, say
from games.pyramids import (
    FULL_RESERVE,
    LARGE,
    LETTERS,
    MEDIUM,
    NAMES,
    SMALL,
    Reserve,
    lone_pile,
    opponent,
    piece,
)
from games.scene import Pile, Scene, Stash, Stock, Tile

_COVERED_NAMES = {
    SMALL: say("covered small pyramid"),
    MEDIUM: say("covered medium pyramid"),
}
_TREE_NAMES = {
    (LARGE, MEDIUM, SMALL): say("Tree: a small on a medium on a large"),
    (LARGE, MEDIUM): say("Tree: a medium on a large"),
    (LARGE,): say("Tree: a large"),
    (): say("Used-up tree"),
}


def scene(state: State) -> Scene:
    """The board with its stacks, and each player's trees and captures."""
    played = state.played
    return Scene(
        GRID.size,
        "coasters",
        _tiles(state.locked if played < TURNS else None),
        {name: pile(stack) for name, stack in zip(GRID.names, state.board, strict=True) if stack},
        tuple(_stash(seat, state.reserves[seat - 1], state.captures[seat - 1]) for seat in (1, 2)),
        caption=_caption(min(played + 1, TURNS)),
    )


@lru_cache(maxsize=4096)
def pile(stack: Stack) -> Pile:
    """A stack to draw, with its strength as the badge."""
    seat, sizes, strength = stack
    if len(sizes) == 1:
        return lone_pile(seat, sizes[0])._replace(badge=strength)
    pieces = tuple(piece(seat, *level) for level in zip(sizes, covered(sizes), strict=True))
    name = say(
        "{who}: a stack of strength {strength}. From the top: {pyramids}",
        who=Who(seat),
        strength=strength,
        pyramids=tuple(
            (_COVERED_NAMES if each.covered else NAMES)[each.size] for each in reversed(pieces)
        ),
    )
    return Pile(pieces, name, strength)


@cache
def _tiles(locked: str | None) -> tuple[Tile, ...]:
    return tuple(tile._replace(locked=tile.key == locked) for tile in TILES)


@cache
def _caption(turn: int) -> Phrase:
    return say("Turn {turn} of {turns}", turn=turn, turns=TURNS)


@lru_cache(maxsize=4096)
def _stash(seat: int, reserve: Reserve, captures: tuple[int, ...]) -> Stash:
    trees = (
        tuple(size for size in (LARGE, MEDIUM, SMALL) if tree < reserve[size - 1])
        for tree in range(max(FULL_RESERVE))
    )
    taken = tuple(piece(opponent(seat), size) for size in captures)
    return Stash(seat, tuple(_tree(seat, sizes) for sizes in trees), taken, sum(captures))


@cache
def _tree(seat: int, sizes: tuple[int, ...]) -> Stock:
    pieces = tuple(piece(seat, size) for size in sizes)
    return Stock(LETTERS[sizes[-1]] if sizes else "", Pile(pieces, _TREE_NAMES[sizes]))
