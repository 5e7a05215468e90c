"""Puts fixed moves, which a `Turn` holds only once they are shown, back where they were made."""

from collections.abc import Iterable, Iterator, Sequence

from games.position import Fixed

Moves = tuple[str, ...]


def as_made(turns: Iterable[Sequence[str]], fixed: Fixed = ()) -> list[Moves]:
    """From the `moves` of each turn, the moves that were made in it.

    The list stops before moves that were fixed and never shown, unless they are given.

    >>> as_made([(), ("1:Gd7",), ("1:d2", "2:d7", "1:Gd7", "2:pass")])
    [('1:d2', '2:d7'), ('1:Gd7',), ('2:pass',)]
    >>> as_made([("1:Ad1",), (), ("1:Gd7",)])
    [('1:Ad1',)]
    """
    return [made for stretch in stretches(turns, fixed) for made in stretch]


def stretches(turns: Iterable[Sequence[str]], fixed: Fixed = ()) -> Iterator[list[Moves]]:
    """The same in groups: a turn by itself, or all from a fixing to its showing."""
    meanwhile: list[Moves] | None = None
    for moves in map(tuple, turns):
        if not moves:
            meanwhile = []
        elif meanwhile is None:
            yield [moves]
        elif len(moves) == 1:
            meanwhile.append(moves)
        else:
            yield [moves[: -len(meanwhile) - 1], *meanwhile, moves[-1:]]
            meanwhile = None
    if meanwhile is not None and fixed:
        yield [tuple(f"{seat}:{move}" for seat, move in sorted(fixed)), *meanwhile]
