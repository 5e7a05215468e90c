"""A game with its notes: the main line, the other lines, and what is said and drawn on them."""

from typing import NamedTuple

#: Chess's judgements of a move, the best first.
MARKS = ("!!", "!", "!?", "?!", "?", "??")
#: How deep lines may lie within one another.
MAX_DEPTH = 50


class Shape(NamedTuple):
    """An arrow between two squares, or a circle if they are the same."""

    start: str
    end: str
    #: Green, red, blue or yellow, by its first letter.
    colour: str = "G"


class Step(NamedTuple):
    """One turn of a line. Its `moves` are those made in it, each with its seat: see `as_made`."""

    moves: tuple[str, ...]
    comment: str = ""
    mark: str = ""
    shapes: tuple[Shape, ...] = ()
    #: The lines that could have been played in its place.
    variations: "tuple[tuple[Step, ...], ...]" = ()


class Tree(NamedTuple):
    """The main `line`. The comment and the shapes are on the starting position."""

    line: tuple[Step, ...] = ()
    comment: str = ""
    shapes: tuple[Shape, ...] = ()

    @property
    def has_notes(self) -> bool:
        """Whether it holds anything but the moves of its main line."""
        return self != Tree(tuple(Step(step.moves) for step in self.line))
