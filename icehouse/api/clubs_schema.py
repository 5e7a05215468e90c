"""What the routes about clubs take and give. The docstrings here are the published reference."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field, with_config
from typing_extensions import TypedDict  # Pydantic cannot read Python 3.11's own.

from icehouse.api.inputs import Input, TableSettings
from icehouse.api.stated import stated, stated_line
from icehouse.clubs import limits
from icehouse.clubs.models import NAME_LENGTH, Format
from icehouse.clubs.services.events import Programme

_documented = with_config(ConfigDict(use_attribute_docstrings=True))
_Name = Annotated[str, stated_line(NAME_LENGTH)]


class NewClub(Input):
    """A club to make."""

    name: _Name
    """Its name, of up to 60 characters."""


class NewMember(Input):
    """A request to join."""

    invite: str
    """The last part of the club's invite link."""


class NewEvent(TableSettings):
    """An event to make. Its tables seat two."""

    name: _Name
    """Its name, of up to 60 characters."""
    format: Literal["round-robin", "swiss"]
    """A round robin takes 40 entrants, and a Swiss 200."""
    rounds: Annotated[int, Field(ge=1, le=limits.SWISS_ROUNDS)] | None = None
    """A Swiss needs this. It ends sooner only if its players cannot fill so many."""
    cycles: Annotated[int, Field(ge=1, le=2)] = 1
    """How many times round a round robin goes."""
    first_move: (
        Annotated[int, stated(minimum=1, maximum=limits.LONGEST_FIRST_MOVE_SECONDS)] | None
    ) = None
    """The seconds that each player has for a first move. The default is 120, or with days a move
    those days."""

    def programme(self) -> Programme:
        """Raises `Invalid`."""
        shape = Format(self.format)
        return Programme(self.name, self.terms(), shape, self.rounds, self.cycles, self.first_move)


@_documented
class Joined(TypedDict):
    """A club that you are in."""

    id: str
    """The club's id."""
    url: str
    """Its page, which admits nobody."""


@_documented
class ClubMade(TypedDict):
    """A new club."""

    id: str
    """The club's id."""
    url: str
    """Its page, which admits nobody."""
    invite: str
    """The secret by which others join."""
    invite_url: str
    """The same, as a link for people."""


@_documented
class EventMade(TypedDict):
    """A new event."""

    id: str
    """The event's id."""
    url: str
    """Its page, which admits nobody."""
    invite_url: str
    """A link by which a person joins the club and enters the event."""


@_documented
class EventTable(TypedDict):
    """One of an event's games."""

    id: str
    """The table's id."""
    round: int
    """Its round, from 1."""


@_documented
class EventStanding(TypedDict):
    """How an entrant stands."""

    person: str | None
    """Their id, or null for the computer, a deleted identity, and the second entry of a guest and
    an account who turned out to be one person."""
    name: str
    """Their name."""
    rank: int
    """From 1. Those level on points and on every tie-break share one."""
    points: float
    """1 for a win or a Swiss bye, and a half for a draw or a shared win."""


@_documented
class EventState(TypedDict):
    """An event."""

    id: str
    """The event's id."""
    name: str
    """Its name."""
    status: Literal["open", "playing", "over"]
    """Whether it has yet to start, runs, or has ended."""
    round: int
    """The latest round that has been paired."""
    rounds: int
    """How many it is to have. A round robin's is 0 until it starts."""
    most_rounds: int
    """At most how many it can have with the players that it has now, since in a Swiss nobody meets
    twice or has a second bye. Once it is over, how many it had."""
    ended_early: Literal["no-pairing", "too-few-players", "organiser", "club-closed"] | None
    """Why it was cut short, if it was: no round could be paired without a repeated game or a second
    bye, fewer than two players were left, an organiser ended it, or an admin closed its club."""
    tables: list[EventTable]
    """Every game so far."""
    standings: list[EventStanding]
    """The best first."""
