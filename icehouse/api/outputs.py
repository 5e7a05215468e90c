"""What a program gets back. The docstrings here are the published reference.

These are plain dictionaries, so that the stream can send one without validating it.
"""

from typing import Literal, NotRequired

from pydantic import ConfigDict, with_config
from typing_extensions import TypedDict  # Pydantic cannot read Python 3.11's own.

_documented = with_config(ConfigDict(use_attribute_docstrings=True))


@_documented
class Position(TypedDict):
    """The board, as `icehouse replay --json` prints it."""

    over: bool
    """Whether the game has ended."""
    winners: list[int]
    """Empty while the game runs, for a draw, and for a game called off."""
    reason: NotRequired[str]
    """Why a finished game ended."""
    scores: NotRequired[list[int]]
    """Captured pips by seat, in a game that counts them."""
    reserves: list[list[int]]
    """By seat, the smalls, mediums and larges in hand."""
    board: dict[str, str]
    """The occupied squares, as in `{"a2": "2SM"}`: the seat, then the stack from the top."""
    legal: NotRequired[dict[str, list[str]]]
    """Only with `?legal=1`: all the legal moves of each seat in `waiting`."""


@_documented
class Player(TypedDict):
    """Whoever sits in a seat."""

    seat: int
    """Seats are numbered from 1."""
    name: str
    """The name to show."""
    bot: str | None
    """The level, if the site's own computer plays here."""


@_documented
class Clock(TypedDict):
    """The clock at the moment of the answer. Times are in seconds."""

    initial: float
    """What each seat started with."""
    increment: float
    """What a seat gains with each move."""
    per_move: bool
    """Whether every move gets a fresh `initial`, as in a game of days per move."""
    left: list[float]
    """By seat, the time left."""
    running: list[int]
    """The seats whose time is running."""


@_documented
class Table(TypedDict):
    """A table, as one seat or a spectator may see it."""

    id: str
    """The table's id."""
    game: str
    """The game that is played."""
    seats: int
    """How many play."""
    options: dict[str, str]
    """The game's own options."""
    players: list[Player]
    """The seats that are taken, in order."""
    status: Literal["open", "playing", "over", "aborted"]
    """`aborted` is for a table that was cancelled or called off, or that expired."""
    version: int
    """Rises with every change, and never falls."""
    turn: int
    """Rises by one each time the rules take a turn's moves, and on a takeback. It never falls."""
    waiting: list[int]
    """The seats that owe a move."""
    winners: list[int]
    """The seats that won, also after a resignation or a time-out."""
    ending: str | None
    """How the table ended: a reason of the game's own, or one such as `resigned` or `timeout`."""
    position: Position
    """The board."""
    last_moves: list[str]
    """The moves of the last turn played, as a record writes them, such as `["1:Sb3"]`."""
    clock: Clock | None
    """The clock, if the table has one."""
    offers: dict[str, list[int]]
    """The offers that stand, and the seats that have agreed, as in `{"draw": [1]}`."""
    rematch: str | None
    """The id of the next table, once a rematch is agreed. Your token is good there too."""
    seat: NotRequired[int]
    """Only with a token: your seat."""
    sealed: NotRequired[str | None]
    """Only with a token: your own sealed move, until it is revealed."""


@_documented
class SeatTaken(TypedDict):
    """Your place at a table."""

    seat: int
    """Your seat."""
    token: str
    """The secret that plays this seat. It is shown only this once."""


@_documented
class TableOpened(TypedDict):
    """A new table, and your place at it."""

    id: str
    """The table's id."""
    url: str
    """The page at which anyone can watch."""
    invite: str
    """The secret that opens a seat."""
    invite_url: str
    """The page at which a person can take a seat."""
    seat: int
    """Your seat."""
    token: str
    """The secret that plays this seat. It is shown only this once."""


@_documented
class Error(TypedDict):
    """A refusal. Nothing has changed."""

    error: str
    """The reason, in words for a player."""
