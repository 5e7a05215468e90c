"""Writes a game in its one canonical spelling."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain

from games.position import ABORT, DRAW, LEAVE, Fixed, Position
from games.records._order import stretches
from games.records._tags import NAME, Tags, escape, result


def write(
    position: Position, turns: Iterable[Sequence[str]], tags: Mapping[str, str], fixed: Fixed = ()
) -> str:
    """The record of a game, from its last position and the `moves` of each `Turn`.

    Nothing is replayed. The game, its options and the result come from `position`, whatever
    `tags` says. Records can be joined into one file. Raises `ValueError` for a tag's name that
    is not one word.

    The record stops before moves that are fixed and still secret, unless it is given them.
    """
    heading = "".join(f'[{name} "{escape(value)}"]\n' for name, value in _tags(position, tags))
    rows = ([move for made in stretch for move in made] for stretch in stretches(turns, fixed))
    lines = _numbered(rows) if position.game.numbers_moves else map(" ".join, rows)
    return heading + "\n" + "".join(f"{line}\n" for line in lines)


def _tags(position: Position, extra: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    yield "Game", position.game.key
    if len(position.game.seat_counts) > 1:
        yield "Seats", str(position.seats)
    for key, value in position.named_options:
        yield key.capitalize(), value
    derived = {"game", "seats", "result", *dict(position.options)}
    for name, value in Tags(extra.items()).items():
        if not re.fullmatch(NAME, name):
            raise ValueError(f"A tag's name must be one word, not {name!r}")
        if name.lower() not in derived:
            yield name, value
    yield "Result", result(position)


def _numbered(turns: Iterable[Sequence[str]]) -> Iterator[str]:
    """A numbered line each time round the table. Only a leaver's seat needs writing."""
    lines: list[list[str]] = []
    for move in chain.from_iterable(turns):
        seat, _, text = move.rpartition(":")
        is_play = text not in (LEAVE, DRAW, ABORT)
        if not lines or (is_play and seat == "1"):
            lines.append([])
        lines[-1].append(text if is_play else move)
    return (f"{number}. {' '.join(line)}" for number, line in enumerate(lines, 1))
