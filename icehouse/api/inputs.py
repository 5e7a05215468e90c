"""What a program may send. The docstrings here are the published reference."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

import games
from games import BadSetup, Position
from icehouse.api.stated import stated, stated_line
from icehouse.lib.refusals import Invalid
from icehouse.people.models import NAME_LENGTH, Person
from icehouse.tables.clock import TimeControl
from icehouse.tables.levels import known_levels
from icehouse.tables.services.moves import MOVE_LENGTH
from icehouse.tables.services.opening import Plan

_MOST_CHALLENGED = 8
_Name = Annotated[str, stated_line(NAME_LENGTH)]
_Number = Annotated[int, Field(ge=1, le=99)]
Key = Annotated[str, Field(max_length=32)]
_SeatKey = Annotated[str, Field(pattern=r"^[1-9][0-9]?$")]
_Seat = Annotated[
    _Number | None,
    BeforeValidator(
        lambda seat: None if seat == "random" else seat,
        json_schema_input_type=_Number | Literal["random"] | None,
    ),
]
_IdText = Annotated[str, Field(max_length=100, pattern=r"^[^\x00]*$")]
_ClientId = Annotated[
    _IdText | None,
    BeforeValidator(
        lambda given: str(given) if type(given) is int else given,
        json_schema_input_type=_IdText | int | None,
    ),
]


def _describe_games(schema: dict[str, Any]) -> None:
    """Add to a schema what only the registry knows: the games and their options."""
    fields = schema["properties"]
    fields["game"].get("anyOf", [fields["game"]])[0]["enum"] = [
        game.key for game in games.all_games()
    ]
    counts = sorted({count for game in games.all_games() for count in game.seat_counts})
    seats = list(range(1, counts[-1] + 1))
    fields["seats"]["anyOf"][0] = {"type": "integer", "enum": counts}
    if "bots" in fields:
        levels = {game.title: known_levels(game) for game in games.all_games()}
        fields["seat"]["anyOf"][0] = {"type": "integer", "enum": seats}
        fields["bots"]["anyOf"][0] = {
            "type": "object",
            "propertyNames": {"enum": [str(seat) for seat in seats]},
            "additionalProperties": {
                "type": "string",
                "enum": [*dict.fromkeys(chain(*levels.values()))],
            },
        }
        for title, known in levels.items():
            named = ", ".join(f"`{level}`" for level in known)
            fields["bots"]["description"] += f" The levels of {title}, weakest first: {named}."
    schema["additionalProperties"] = {"type": "null"}  # An option that no game has is refused.
    for game in games.all_games():
        for option in game.options:
            values = [*dict(option.values)]
            about = f"An option of {game.title}. The default is `{values[0]}`."
            fields[option.key] = {"enum": values, "description": about}


class Input(BaseModel):
    model_config = ConfigDict(strict=True, allow_inf_nan=False, use_attribute_docstrings=True)


class NewClock(Input):
    """A Fischer clock. It starts once every seat has made its first move."""

    initial: Annotated[float, stated(minimum=10, maximum=24 * 60 * 60)]
    """The seconds that each seat starts with, from 10 to 86,400."""
    increment: Annotated[float, stated(minimum=0, maximum=60 * 60)] = 0
    """The seconds gained with each move, up to 3,600."""

    def control(self) -> TimeControl:
        return TimeControl.fischer(self.initial, self.increment)


class NewDays(Input):
    """A clock for a slow game."""

    days: Annotated[int, stated(minimum=1, maximum=30)]
    """The days that a seat has for each move, from 1 to 30."""

    def control(self) -> TimeControl:
        return TimeControl.days(self.days)


def _read_clock(given: object) -> object:
    """Picks the kind of clock here, so that a refusal speaks of that kind alone."""
    if given is None:
        return None
    return (NewDays if isinstance(given, dict) and "days" in given else NewClock).model_validate(
        given
    )


class TableSettings(Input):
    """What is played, and on what terms."""

    model_config = ConfigDict(extra="allow", json_schema_extra=_describe_games)
    __pydantic_extra__: dict[str, Key | None]  # The game's own options.

    game: Key
    """The game to play."""
    seats: _Number | None = None
    """How many play, if the game allows that many. The default is the fewest that it allows."""
    listed: bool = False
    """Whether the lobby shows the table."""
    clock: Annotated[NewClock | NewDays | None, BeforeValidator(_read_clock)] = None
    """The default is no clock."""
    rated: bool = False
    """With a personal token: whether the result counts towards ratings."""

    def terms(self) -> Plan:
        """Raises `Invalid`."""
        options = {key: text for key, text in self.__pydantic_extra__.items() if text is not None}
        try:
            start = Position.start(games.game(self.game), self.seats, **options)
        except BadSetup as error:
            raise Invalid(error.reason) from None
        clock = self.clock.control() if self.clock else None
        return Plan(start, clock=clock, listed=self.listed, rated=self.rated)


class NewTable(TableSettings):
    """A table to open."""

    name: _Name | None = None
    """Your name, of up to 40 characters. Without one you get a friendly default. A site for
    children may refuse any name that is not one of those. With a personal token it is ignored."""
    seat: _Seat = None
    """Your seat, at most `seats`. The default is a random one."""
    open_to_anyone: bool = False
    """Whether a seat can be taken without the invite."""
    bots: dict[_SeatKey, Key] | None = None
    """The seats that the computer plays, and at what level, as in `{"2": "hard"}`. Each must be
    one of the table's seats, and not yours."""
    challenge: Annotated[list[Key], Field(max_length=_MOST_CHALLENGED)] | None = None
    """With a personal token: the ids of the people for whom the other seats are kept."""

    def plan(self, challenged: Sequence[Person]) -> Plan:
        """Raises `Invalid`."""
        return replace(
            self.terms(),
            host_seat=self.seat or "random",
            challenged=challenged,
            open_to_anyone=self.open_to_anyone,
            bots={int(seat): level for seat, level in (self.bots or {}).items()},
        )


class NewSeat(Input):
    """A request for a seat."""

    invite: str | None = None
    """The last part of the invite link. Not needed where the seats are open to anyone, or to
    accept a challenge."""
    name: _Name | None = None
    """Your name, as for a new table."""


class NewPerson(Input):
    """An identity to make."""

    name: _Name = ""
    """Its name, of up to 40 characters. Without one it gets a friendly default. A site for children
    may refuse any name that is not one of those."""
    program: bool = False
    """Whether to mark it as a program. The lobby offers a program while its stream is open."""
    invite: str | None = None
    """On an invited site, the last part of a link that admits people. An open site ignores it."""


class NewMove(Input):
    """A move."""

    turn: int
    """The table's `turn` that the move is meant for."""
    move: str
    """The move in the game's notation, or `leave` to resign."""
    id: _ClientId = None
    """Your label for this one move, of up to 100 characters. With any other move it gets 409."""


class NewPlans(Input):
    """All the moves that you plan at a table."""

    turn: int
    """The table's `turn`, in which your opponent is to move."""
    lines: list[list[Annotated[str, Field(max_length=MOVE_LENGTH)]]]
    """Each is a list of moves that starts with the opponent's and ends with yours. A first move of
    `*` means any that no other line names. Up to 200 moves in all. An empty list clears them."""


class NewOffer(Input):
    """Something that the players must agree on."""

    offer: Literal["draw", "takeback", "rematch"]
    """What you offer, or agree to."""


class PushEndpoint(Input):
    """Where push messages go."""

    endpoint: str
    """The address that the push service gave."""


class PushKeys(Input):
    """What push messages are encrypted with."""

    p256dh: str
    """The receiver's public key, in base64url."""
    auth: str
    """The receiver's secret, in base64url."""


class PushSubscription(PushEndpoint):
    """A browser's `PushSubscription`, as JSON."""

    keys: PushKeys
    """Its keys."""
