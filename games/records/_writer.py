"""Writes a game in its one canonical spelling."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from games.position import ABORT, DRAW, LEAVE, Position
from games.records._tags import NAME, Tags, escape, result


def write(position: Position, turns: Iterable[Sequence[str]], tags: Mapping[str, str]) -> str:
    """The record of a game, from its last position and the `moves` of each `Turn`.

    Nothing is replayed. The game, its options and the result come from `position`, whatever
    `tags` says. Records can be joined into one file. Raises `ValueError` for a tag's name that
    is not one word.
    """
    heading = "".join(f'[{name} "{escape(value)}"]\n' for name, value in _tags(position, tags))
    lines = _numbered(turns) if position.game.alternating else map(" ".join, turns)
    return heading + "\n" + "".join(f"{line}\n" for line in lines)


def _tags(position: Position, extra: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    yield "Game", position.game.key
    if len(position.game.seat_counts) > 1:
        yield "Seats", str(position.seats)
    for key, value in position.options:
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
    for (move,) in turns:
        seat, _, text = move.rpartition(":")
        is_play = text not in (LEAVE, DRAW, ABORT)
        if not lines or (is_play and seat == "1"):
            lines.append([])
        lines[-1].append(text if is_play else move)
    return (f"{number}. {' '.join(line)}" for number, line in enumerate(lines, 1))
