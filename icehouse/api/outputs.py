"""What a program gets back. The docstrings here are the published reference.

These are plain dictionaries, so that the stream can send one without validating it.
"""

from typing import Annotated, Literal, NotRequired

from pydantic import ConfigDict, Field, with_config
from typing_extensions import TypedDict  # Pydantic cannot read Python 3.11's own.

_documented = with_config(ConfigDict(use_attribute_docstrings=True))


@with_config(ConfigDict(use_attribute_docstrings=True, extra="allow"))  # A game may add fields.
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
    aimed: NotRequired[dict[str, str]]
    """Only with open `weapons`: those set down so far this round, as in `{"d7": "1G"}`."""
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
    person: str | None
    """The player's id. It is null for the site's computer, and for a deleted identity."""
    program: bool
    """Whether the player's identity was made as a program."""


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
    """How the table ended: a reason of the game's own, or one such as `resigned`, `timeout` or
    `declined`."""
    position: Position
    """The board."""
    last_moves: list[str]
    """The moves of the last turn played, as a record writes them, such as `["1:Sb3"]`. With
    open `weapons` it is empty once the steps are fixed, then holds the latest weapon or pass, and
    at the reveal all the round's steps and weapons."""
    clock: Clock | None
    """The clock, if the table has one."""
    offers: dict[str, list[int]]
    """The offers that stand, and the seats that have agreed, as in `{"draw": [1]}`."""
    rematch: str | None
    """The id of the next table, once a rematch is agreed. Your token is good there too."""
    rated: bool
    """Whether the result counts towards the players' ratings."""
    annulled: bool
    """Whether an admin has annulled it. Its result stays here, but is in no record or rating."""
    seat: NotRequired[int]
    """Only with a token: your seat."""
    sealed: NotRequired[str | None]
    """Only with a token: your own sealed move, until it is revealed. A step that was fixed
    before the seat was handed over to you is not shown."""
    plans: NotRequired[list[list[str]]]
    """Only with a token: your own planned lines, from this `turn` on. Changing them leaves
    `version` as it is."""


@_documented
class SeatTaken(TypedDict):
    """Your place at a table."""

    seat: int
    """Your seat."""
    token: str
    """The secret that plays this seat, shown only this once; or the personal token you sent."""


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
    """The secret that plays this seat, shown only this once; or the personal token you sent."""


@_documented
class PersonMade(TypedDict):
    """A new identity."""

    id: str
    """Its public id."""
    url: str
    """Its page, from which people can challenge it."""
    token: str
    """Its personal token. It is shown only this once."""


@_documented
class Rating(TypedDict):
    """How strong someone is at one game."""

    rating: int
    """Higher is stronger."""
    games: int
    """The rated games that it rests on."""
    provisional: bool
    """Whether it is still too early to trust it."""


@_documented
class Record(TypedDict):
    """Your finished games with someone."""

    wins: int
    """Those that you won against them."""
    draws: int
    """Those in which neither of you beat the other."""
    losses: int
    """Those that they won against you."""


@_documented
class Person(TypedDict):
    """Someone who plays here."""

    id: str
    """Their public id."""
    name: str
    """Their name."""
    program: bool
    """Whether the identity was made as a program."""
    ratings: dict[str, Rating]
    """By game, for those in which they have played a rated one."""
    record: NotRequired[Record]
    """Only with a personal token: your results against them."""


@_documented
class MyTable(TypedDict):
    """A table at which you sit, and that is not over for you."""

    id: str
    """The table's id."""
    game: str
    """The game that is played."""
    status: Literal["open", "playing"]
    """Whether the game has begun."""
    seat: int
    """Your seat."""
    turn: int
    """The table's `turn`."""
    version: int
    """The table's `version`."""
    your_move: bool
    """Whether you owe a move."""


# Written as a call, since "from" cannot be an attribute's name.
Challenge = TypedDict(
    "Challenge",
    {
        "table": Annotated[str, Field(description="The table at which a seat is kept for you.")],
        "from": Annotated[str, Field(description="The id of the person who challenges you.")],
        "game": Annotated[str, Field(description="The game to be played.")],
    },
)
Challenge.__doc__ = "A challenge that awaits your answer."


@_documented
class Sanction(TypedDict):
    """What an admin has imposed on you. You can always finish your games."""

    id: int
    """For `POST me/warnings/ID/acknowledge`."""
    kind: Literal["warning", "silence", "bar", "block"]
    """A warning or a block keeps you from every new table, and a bar from rated ones."""
    reason: str
    """What the admin wrote."""
    until: str | None
    """When a silence or a bar ends, in ISO 8601."""


@_documented
class Me(TypedDict):
    """What waits for you. Each list holds its latest 500."""

    id: str
    """Your public id."""
    name: str
    """Your name."""
    tables: list[MyTable]
    """Your open and running tables."""
    challenges: list[Challenge]
    """The challenges that you have yet to answer."""
    sanctions: list[Sanction]
    """Those that are in force. A warning is, until you acknowledge it."""


@_documented
class Error(TypedDict):
    """A refusal. Nothing has changed."""

    error: str
    """The reason, in words for a player."""
