"""A move as a short chain of choices: the one place where a game states what is legal."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from games.phrases import Phrase
from games.scene import Piece, Sketch

# Where a choice is picked: on a square, on a stock in the mover's stash, on a tile, on an arrow
# that turns a tile (its sketch says which, and how far), or on a button under the board.
Spot = Literal["square", "stock", "tile", "turn", "button"]


class Choice(NamedTuple):
    """One pick. A move is written by joining the `text` of its choices.

    `spot` and `key` together are unique in a menu. `then` is `None` when the move is whole.
    Sketches add up along a chain, and `icon` illustrates a button.
    """

    spot: Spot
    key: str
    text: str
    label: Phrase
    then: "Menu | None" = None
    sketch: Sketch = Sketch()
    icon: Piece | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Menu:
    """The choices that may follow a partial move. Every one of them leads to a whole move.

    Choices that lead to the same options share one `Menu` object. That keeps a thousand legal
    moves small enough to build on every turn and to send to a browser.
    """

    prompt: Phrase
    choices: tuple[Choice, ...]

    def moves(self) -> Iterator[str]:
        """Every whole move, in canonical spelling."""
        for choice in self.choices:
            if choice.then is None:
                yield choice.text
            else:
                yield from (choice.text + rest for rest in choice.then.moves())

    def trace(self, move: str) -> tuple[Choice, ...] | None:
        """The choices that spell `move`, or `None` if it is not on offer."""
        for choice in self.choices:
            if choice.then is None:
                if choice.text == move:
                    return (choice,)
            elif move.startswith(choice.text) and (
                rest := choice.then.trace(move[len(choice.text) :])
            ):
                return (choice, *rest)
        return None
