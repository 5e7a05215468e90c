"""What a board looks like, as data. Squares go by name (`"b3"`); drawing is the reader's job."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple

from games.phrases import Phrase

Shape = Literal["pyramid", "ant", "cone", "water", "glass", "rock", "paper", "scissors"]
Surface = Literal["coasters", "pavement"]

# played: where the move happened. taken: something is captured or destroyed here.
# reach: a square that the move affects. clash: pieces contest this square.
# splash: water has run over it.
Mark = Literal["played", "taken", "reach", "clash", "splash"]


class Piece(NamedTuple):
    """One thing to draw. `size` is a pyramid's pips."""

    shape: Shape
    seat: int
    size: int = 0
    covered: bool = False
    laden: bool = False


class Pile(NamedTuple):
    """What stands in one place, bottom first, with a name for those who cannot see it."""

    pieces: tuple[Piece, ...]
    name: Phrase
    badge: int | None = None


class Tile(NamedTuple):
    """A square part of the board that can turn. `squares` runs in rows from its top left."""

    key: str
    name: Phrase
    squares: tuple[str, ...]
    locked: bool = False


class Ground(NamedTuple):
    """A square that belongs to a seat."""

    square: str
    seat: int
    role: Literal["home", "goal"]


class Stock(NamedTuple):
    """A pile in a player's hand, `amount` times over. A choice picks it by `key`."""

    key: str
    pile: Pile
    amount: int | None = None


class Stash(NamedTuple):
    """What a seat has beside the board."""

    seat: int
    stocks: tuple[Stock, ...]
    captures: tuple[Piece, ...] = ()
    score: int | None = None
    note: Phrase | None = None


class Journey(tuple[str, ...]):
    """A sketch's path that names the piece which travels along it. It equals the plain path."""

    piece: Piece | None

    def __new__(cls, squares: Iterable[str], piece: Piece | None = None) -> "Journey":
        journey = super().__new__(cls, squares)
        journey.piece = piece
        return journey


class Hover(tuple[str, Piece]):
    """A scene's token that names the squares which it will reach. It equals the plain pair."""

    reach: tuple[str, ...]

    def __new__(cls, token: tuple[str, Piece], reach: Iterable[str] = ()) -> "Hover":
        hover = super().__new__(cls, token)
        hover.reach = tuple(reach)
        return hover


class Sketch(NamedTuple):
    """A change to draw: the preview of a choice, or one event of a turn.

    It applies in this order. The tile in `turn` turns clockwise, carrying its piles and marks.
    Then `piles` replace what their squares showed, with `None` for an empty one. Then `marks`
    are added. `paths` (squares that something travels along) and `tokens` (a piece shown over a
    square for a moment, such as an aimed weapon) leave the board as it is.
    """

    turn: tuple[str, int] | None = None
    piles: tuple[tuple[str, Pile | None], ...] = ()
    marks: tuple[tuple[str, Mark], ...] = ()
    paths: tuple[tuple[str, ...], ...] = ()
    tokens: tuple[tuple[str, Piece], ...] = ()

    def travellers(self) -> tuple[Piece | None, ...]:
        """For each path, the piece that its `Journey` names, else the top of the pile it makes."""
        tops = {square: pile.pieces[-1] for square, pile in self.piles if pile and pile.pieces}
        return tuple(_named(path) or tops.get(path[-1]) for path in self.paths)

    def dump(self) -> dict[str, Any]:
        """The sketch as JSON data."""
        parts = self._asdict()
        parts["piles"] = [(square, pile and _dump_pile(pile)) for square, pile in self.piles]
        parts["travellers"] = [
            (index, piece) for index, path in enumerate(self.paths) if (piece := _named(path))
        ]
        return {name: part for name, part in parts.items() if part}

    @staticmethod
    def load(data: dict[str, Any]) -> "Sketch":
        """The inverse of `dump`."""
        named = {index: Piece(*piece) for index, piece in data.get("travellers", ())}
        return Sketch(
            tuple(data["turn"]) if "turn" in data else None,
            tuple((square, pile and _load_pile(pile)) for square, pile in data.get("piles", ())),
            tuple((square, mark) for square, mark in data.get("marks", ())),
            tuple(
                Journey(path, named[index]) if index in named else tuple(path)
                for index, path in enumerate(data.get("paths", ()))
            ),
            tuple((square, Piece(*piece)) for square, piece in data.get("tokens", ())),
        )


class Scene(NamedTuple):
    """A whole position to draw: a square board of `size` files, in tiles, and the stashes.

    `tiles` run in rows from the top left; a board that never turns is one tile. `tokens` are
    pieces that hover over squares, and `caption` says where the game stands ("Round 3").
    """

    size: int
    surface: Surface
    tiles: tuple[Tile, ...]
    piles: Mapping[str, Pile]
    stashes: tuple[Stash, ...]
    grounds: tuple[Ground, ...] = ()
    tokens: tuple[tuple[str, Piece], ...] = ()
    caption: Phrase | None = None

    def reach(self) -> tuple[str, ...]:
        """The squares that its `Hover` tokens will reach."""
        hovering = (token for token in self.tokens if isinstance(token, Hover))
        return tuple(dict.fromkeys(square for token in hovering for square in token.reach))


def _named(path: tuple[str, ...]) -> Piece | None:
    return path.piece if isinstance(path, Journey) else None


def _dump_pile(pile: Pile) -> list[Any]:
    return [pile.pieces, pile.name.dump(), pile.badge]


def _load_pile(data: list[Any]) -> Pile:
    pieces, name, badge = data
    return Pile(tuple(Piece(*piece) for piece in pieces), Phrase.load(name), badge)
