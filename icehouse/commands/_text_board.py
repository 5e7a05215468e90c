"""A game as plain text for a terminal, drawn from what every game provides."""

from collections.abc import Iterator
from math import isqrt
from string import ascii_lowercase

from games import Position
from games.phrases import colour
from games.records import Record

_MAX_NAME = 40


def describe(record: Record) -> str:
    """A heading, the board, a line for each seat, and how the game stands."""
    position = record.position
    setup = [position.game.title, *(f"{key} {value}" for key, value in position.named_options)]
    if caption := position.scene().caption:
        setup.append(str(caption))
    body = [*_board(position), "", *_seats(record), "", _status(record)]
    return "\n".join([", ".join(setup), "", *(f"  {line}".rstrip() for line in body)])


def _board(position: Position) -> Iterator[str]:
    scene = position.scene()
    contents = position.game.board(position.state)
    width = max([2, *map(len, contents.values())])
    span = isqrt(len(scene.tiles[0].squares))
    files = ascii_lowercase[: scene.size]

    def row(label: str, cells: list[str], wall: str) -> str:
        padded = [cell.ljust(width) for cell in cells]
        tiles = (" ".join(padded[first : first + span]) for first in range(0, scene.size, span))
        return f"{label:>2} {wall} {f' {wall} '.join(tiles)} {wall}"

    seam = "   +" + ("-" * (span * (width + 1) + 1) + "+") * (scene.size // span)
    for rank in range(scene.size, 0, -1):
        if rank % span == 0:
            yield seam
        yield row(str(rank), [contents.get(f"{file}{rank}", ".") for file in files], "|")
    yield seam
    yield row("", list(files), " ")


def _seats(record: Record) -> Iterator[str]:
    position = record.position
    scene = position.scene()
    for stash in scene.stashes:
        seat = stash.seat
        small, medium, large = position.game.reserves(position.state)[seat - 1]
        facts = [f"{small} small, {medium} medium and {large} large in hand"]
        if stash.score is not None:
            facts.insert(0, f"score {stash.score}")
        facts += (
            f"{piece.shape} aimed at {square}"
            for square, piece in scene.tokens
            if piece.seat == seat
        )
        if seat in position.left:
            facts.append("left the game")
        name = record.tags.get(f"Seat{seat}", "")[:_MAX_NAME]
        shown = "".join(character if character.isprintable() else " " for character in name)
        yield f"{seat} {_colours(seat)}{f' ({shown})' if shown else ''}: {'; '.join(facts)}"


def _status(record: Record) -> str:
    outcome = record.position.outcome
    if outcome is None:
        return f"Waiting for {_colours(*record.match.waiting)}."
    why = str(outcome.phrase).removesuffix(".")
    if outcome.winners:
        return f"Won by {_colours(*outcome.winners)}. {why}."
    return f"No result. {why}." if outcome.reason == "aborted" else f"Drawn. {why}."


def _colours(*seats: int) -> str:
    return ", ".join(str(colour(seat)) for seat in seats)
