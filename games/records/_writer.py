"""Writes a game in its one canonical spelling."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice

from games.errors import BadSetup, UnreadablePosition
from games.match import Match
from games.position import ABORT, DRAW, LEAVE, Fixed, Position
from games.records._comments import write_comment
from games.records._moves import play_through
from games.records._order import stretches
from games.records._scanner import Move
from games.records._tags import NAME, Tags, escape, result
from games.records._tree import Step, Tree


def write(
    position: Position,
    turns: Iterable[Sequence[str]],
    tags: Mapping[str, str],
    fixed: Fixed = (),
    start: Position | None = None,
) -> str:
    """The record of a game, from its last position and the `moves` of each `Turn`.

    Nothing is replayed. The game, its options and the result come from `position`, and the
    `Position` tag from `start`, whatever `tags` says. Records can be joined into one file.
    Raises `ValueError` for a tag's name that is not one word.

    The record stops before moves that are fixed and still secret, unless it is given them.
    """
    rows = (map(Step, stretch) for stretch in stretches(turns, fixed))
    return _text(_tags(position, tags, start), _lines(position, rows))


def write_tree(start: Position, tree: Tree, tags: Mapping[str, str]) -> str:
    """The same, with comments, marks, drawings and variations.

    The main line is played to find the result, and raises `RulesError` if it is not legal.
    """
    moves = [Move(1, move) for step in tree.line for move in step.moves]
    record = play_through(Match(start), moves).record
    steps = iter(tree.line)
    played = stretches((turn.moves for turn in record.turns), record.match.fixed)
    rows = (islice(steps, len(stretch)) for stretch in played)
    lines = chain([write_comment(tree.comment, tree.shapes)], _lines(start, rows))
    return _text(_tags(record.position, tags, start), filter(None, lines))


def _text(tags: Iterable[tuple[str, str]], lines: Iterable[str]) -> str:
    heading = "".join(f'[{name} "{escape(value)}"]\n' for name, value in tags)
    return heading + "\n" + "".join(f"{line}\n" for line in lines)


def _tags(
    position: Position, extra: Mapping[str, str], start: Position | None
) -> Iterator[tuple[str, str]]:
    yield "Game", position.game.key
    if len(position.game.seat_counts) > 1:
        yield "Seats", str(position.seats)
    for key, value in position.named_options:
        yield key.capitalize(), value
    given = Tags(extra.items())
    derived = {"game", "seats", "result", *dict(position.options)}
    if start and not start.is_usual_start and (text := start.as_text()):
        derived.add("position")
        yield "Position", text
    elif start and _sets_up(start, given.get("position", "")):
        derived.add("position")
    for name, value in given.items():
        if not re.fullmatch(NAME, name):
            raise ValueError(f"A tag's name must be one word, not {name!r}")
        if name.lower() not in derived:
            yield name, value
    yield "Result", result(position)


def _sets_up(usual: Position, text: str) -> bool:
    """Whether a reader would heed this `Position` tag. Any other is kept, like all tags."""
    try:
        return not Position.from_text(usual.game, text).is_usual_start
    except BadSetup as error:
        return not isinstance(error, UnreadablePosition)


def _lines(position: Position, rows: Iterable[Iterable[Step]]) -> Iterator[str]:
    if position.game.numbers_moves:
        return _numbered(chain.from_iterable(rows), 0)
    return map(_seated, rows)


def _seated(steps: Iterable[Step]) -> str:
    """Each move with its seat."""
    return " ".join(
        _annotated(" ".join(step.moves), step, map(_seated, step.variations)) for step in steps
    )


def _numbered(steps: Iterable[Step], number: int) -> Iterator[str]:
    """A numbered line each time round the table. Only a leaver's seat needs writing.

    `number` is that of the line in which the turn before these was made.
    """
    lines: list[list[str]] = []
    for step in steps:
        others = [" ".join(_numbered(line, number)) for line in step.variations]
        for move in step.moves:
            seat, _, text = move.rpartition(":")
            is_play = text not in (LEAVE, DRAW, ABORT)
            begins_line = seat == "1" if is_play else not number
            if begins_line or not lines:
                number = number + 1 if begins_line else max(number, 1)
                lines.append([f"{number}." if begins_line else f"{number}..."])
            lines[-1].append(text if is_play else move)
        lines[-1][-1] = _annotated(lines[-1][-1], step, others)
    return map(" ".join, lines)


def _annotated(moves: str, step: Step, variations: Iterable[str]) -> str:
    comment = write_comment(step.comment, step.shapes) if step.comment or step.shapes else ""
    others = (f"({line})" for line in variations if line)
    return " ".join(filter(None, [moves + step.mark, comment, *others]))
