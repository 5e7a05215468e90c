"""What a program may send. The docstrings here are the published reference."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

import games
from games import BadSetup, Position
from games.bots import LEVELS
from icehouse.lib.refusals import Invalid
from icehouse.tables.clock import TimeControl
from icehouse.tables.services.opening import Plan

_Number = Annotated[int, Field(ge=1, le=99)]
_Key = Annotated[str, Field(max_length=32)]
_Level = Annotated[_Key, Field(json_schema_extra={"enum": [*LEVELS]})]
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
    fields["game"]["enum"] = [game.key for game in games.all_games()]
    for game in games.all_games():
        for option in game.options:
            values = [*dict(option.values)]
            about = f"An option of {game.title}. The default is `{values[0]}`."
            fields[option.key] = {"enum": values, "description": about}


class _Input(BaseModel):
    model_config = ConfigDict(strict=True, allow_inf_nan=False, use_attribute_docstrings=True)


class NewClock(_Input):
    """A Fischer clock. It starts once every seat has made its first move."""

    initial: float
    """The seconds that each seat starts with, from 10 to 86,400."""
    increment: float = 0
    """The seconds gained with each move, up to 3,600."""


class NewTable(_Input):
    """A table to open."""

    model_config = ConfigDict(extra="allow", json_schema_extra=_describe_games)
    __pydantic_extra__: dict[str, _Key | None]  # The game's own options.

    game: _Key
    """The game to play."""
    name: str | None = None
    """Your name, of up to 40 characters. Without one you get a friendly default."""
    seat: _Seat = None
    """Your seat. The default is a random one."""
    seats: _Number | None = None
    """How many play. The default is the fewest that the game allows."""
    listed: bool = False
    """Whether the lobby shows the table."""
    open_to_anyone: bool = False
    """Whether a seat can be taken without the invite."""
    clock: NewClock | None = None
    """The default is no clock."""
    bots: dict[_SeatKey, _Level] | None = None
    """The seats that the computer plays, and at what level, as in `{"2": "hard"}`."""

    def plan(self) -> Plan:
        """Raises `Invalid`."""
        options = {key: text for key, text in self.__pydantic_extra__.items() if text is not None}
        try:
            start = Position.start(games.game(self.game), self.seats, **options)
        except BadSetup as error:
            raise Invalid(error.reason) from None
        clock = self.clock
        return Plan(
            start,
            host_seat=self.seat or "random",
            clock=TimeControl.fischer(clock.initial, clock.increment) if clock else None,
            listed=self.listed,
            open_to_anyone=self.open_to_anyone,
            bots={int(seat): level for seat, level in (self.bots or {}).items()},
        )


class NewSeat(_Input):
    """A request for a seat."""

    invite: str | None = None
    """The last part of the invite link. Not needed where the seats are open to anyone."""
    name: str | None = None
    """Your name, of up to 40 characters. Without one you get a friendly default."""


class NewMove(_Input):
    """A move."""

    turn: int
    """The table's `turn` that the move is meant for."""
    move: str
    """The move in the game's notation, or `leave` to resign."""
    id: _ClientId = None
    """Any label of your own, of up to 100 characters. A seat's repeat of it changes nothing."""


class NewOffer(_Input):
    """Something that the players must agree on."""

    offer: Literal["draw", "takeback", "rematch"]
    """What you offer, or agree to."""
