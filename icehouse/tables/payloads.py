"""What each kind of log entry holds. Never a token or an invite, and a name only when moderated.

An entry stores the fields that differ from their defaults. Databases keep them, so a field that is
added needs a default, and none is ever renamed.
"""

from dataclasses import dataclass, fields
from typing import Any, ClassVar

from django.db import models

#: What `dump` gave, for a position, an event or a phrase.
Dumped = Any
#: What reading stored JSON raises when it has the wrong shape.
DAMAGE = (LookupError, TypeError, ValueError, AttributeError)


class Kind(models.TextChoices):
    CREATED = "created"
    JOINED = "joined"
    STOOD_UP = "stood_up"
    REMOVED = "removed"
    INVITE_REPLACED = "invite_replaced"
    CHALLENGED = "challenged"
    TURNED_DOWN = "turned_down"
    STARTED = "started"
    SEALED = "sealed"
    UNSEALED = "unsealed"
    PLAYED = "played"
    REFUSED = "refused"
    OFFERED = "offered"
    ACCEPTED = "accepted"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    LAPSED = "lapsed"
    TAKEN_BACK = "taken_back"
    ENDED = "ended"
    REMATCH = "rematch"
    HANDED_OVER = "handed_over"
    CHAT = "chat"
    SPECTATORS_CHAT = "spectators_chat"
    REPORTED = "reported"
    CAME = "came"
    WENT = "went"
    ON_HOLIDAY = "on_holiday"
    REMINDED = "reminded"
    RENAMED = "renamed"
    THREATS = "threats"
    MODERATED = "moderated"


class Via(models.TextChoices):
    """How a person's move came."""

    PAGE = "page"
    #: From a page which says that the move was made ahead of its turn.
    PREMOVE = "premove"
    API = "api"
    #: The server made it, as its player had planned.
    PLAN = "plan"


_BY_KIND: dict[str, type["Payload"]] = {}


@dataclass(frozen=True)
class Payload:
    kind: ClassVar[Kind]

    def __init_subclass__(cls, kind: Kind | None = None) -> None:
        if kind:
            cls.kind, _BY_KIND[kind] = kind, cls

    def dump(self) -> dict[str, Any]:
        values = ((field, getattr(self, field.name)) for field in fields(self))
        return {field.name: value for field, value in values if value != field.default}

    @staticmethod
    def load(kind: str, data: dict[str, Any]) -> "Payload":
        """Raises `TypeError` or `KeyError` for an entry that is damaged."""
        return _BY_KIND[kind](**data)


@dataclass(frozen=True)
class Secret(Payload):
    """Never stored: it stands in for the payload of an entry that its reader may not yet see."""

    took: float | None = None


# Setting up


@dataclass(frozen=True)
class Created(Payload, kind=Kind.CREATED):
    position: Dumped


@dataclass(frozen=True)
class Joined(Payload, kind=Kind.JOINED):
    #: The level, if a bot took the seat.
    bot: str = ""
    #: Whether the player began by being shown threats.
    threats: bool = False


class StoodUp(Payload, kind=Kind.STOOD_UP): ...


class Removed(Payload, kind=Kind.REMOVED): ...


class InviteReplaced(Payload, kind=Kind.INVITE_REPLACED): ...


class Challenged(Payload, kind=Kind.CHALLENGED):
    """The entry's seat was kept for its person."""


class TurnedDown(Payload, kind=Kind.TURNED_DOWN):
    """The entry's person declined their challenge."""


@dataclass(frozen=True)
class Started(Payload, kind=Kind.STARTED):
    position: Dumped
    #: Each seat's `[old, new]` number, if the game started with fewer than were planned.
    renumbered: list[list[int]] | None = None


# Playing


@dataclass(frozen=True)
class Sealed(Payload, kind=Kind.SEALED):
    move: str
    #: Seconds since the turn began.
    took: float
    #: What was typed, if the move is spelt otherwise.
    sent: str = ""
    #: A `Via`. A bot's move has none, nor has any from before 0.3.0.
    via: str = ""


class Unsealed(Payload, kind=Kind.UNSEALED): ...


@dataclass(frozen=True)
class Played(Payload, kind=Kind.PLAYED):
    ply: int
    moves: list[str]
    events: list[Dumped]
    position: Dumped
    took: float | None = None
    #: An `Ending`, if this was no move but a departure, a draw or an abort.
    cause: str = ""
    #: What was typed, if the move is spelt otherwise.
    sent: str = ""
    #: Whether the turn was given when the table was laid.
    opening: bool = False
    #: As a sealed move's.
    via: str = ""


def is_planned(payload: Payload) -> bool:
    """Whether it is a move that was made for its player, who need not have been there."""
    return isinstance(payload, Played) and payload.via == Via.PLAN


@dataclass(frozen=True)
class Refused(Payload, kind=Kind.REFUSED):
    move: str
    reason: Dumped
    #: A turn that had yet to come.
    meant_for: int | None = None


@dataclass(frozen=True)
class TakenBack(Payload, kind=Kind.TAKEN_BACK):
    #: How many turns still stand.
    ply: int
    #: The moves of each turn that does not.
    undone: list[list[str]]


@dataclass(frozen=True)
class Ended(Payload, kind=Kind.ENDED):
    ending: str
    winners: list[int]


# Agreeing


@dataclass(frozen=True)
class AboutOffer(Payload):
    #: An `Offer`.
    offer: str


class Offered(AboutOffer, kind=Kind.OFFERED): ...


class Accepted(AboutOffer, kind=Kind.ACCEPTED): ...


class Declined(AboutOffer, kind=Kind.DECLINED): ...


class Withdrawn(AboutOffer, kind=Kind.WITHDRAWN): ...


class Lapsed(AboutOffer, kind=Kind.LAPSED):
    """The game moved on with the offer unanswered. The entry's seat had made it."""


@dataclass(frozen=True)
class Rematch(Payload, kind=Kind.REMATCH):
    table: str


@dataclass(frozen=True)
class HandedOver(Payload, kind=Kind.HANDED_OVER):
    #: Whether the first player took the seat back.
    undo: bool


# People


@dataclass(frozen=True)
class Chat(Payload, kind=Kind.CHAT):
    """From a spectator, if the entry has no seat. With no text and no phrase, it was erased."""

    text: str
    #: The key of a set phrase, which has no text.
    phrase: str = ""


@dataclass(frozen=True)
class SpectatorsChat(Payload, kind=Kind.SPECTATORS_CHAT):
    """The entry's person turned it on or off."""

    is_on: bool


@dataclass(frozen=True)
class Reported(Payload, kind=Kind.REPORTED):
    #: The number of the chat line's entry.
    line: int


class Came(Payload, kind=Kind.CAME): ...


class Went(Payload, kind=Kind.WENT): ...


@dataclass(frozen=True)
class OnHoliday(Payload, kind=Kind.ON_HOLIDAY):
    #: In ISO 8601. Without it, the player has come back early.
    until: str | None = None


class Reminded(Payload, kind=Kind.REMINDED):
    """The entry's seat has little time left, in a game that is played over days."""


class Renamed(Payload, kind=Kind.RENAMED): ...


@dataclass(frozen=True)
class Threats(Payload, kind=Kind.THREATS):
    """The entry's seat began, or ceased, to be shown which of its pieces can be taken."""

    shown: bool


@dataclass(frozen=True)
class Moderated(Payload, kind=Kind.MODERATED):
    action: str
    reason: str
    line: int | None = None
    #: The id of the person acted on. Acts on people are no longer logged at tables.
    subject: int | None = None
    #: As they were at the time, where the entry has them: the admin's username, the subject's
    #: name, and the name that the subject was given.
    admin: str = ""
    name: str = ""
    new_name: str = ""

    @property
    def annuls_or_restores(self) -> bool:
        return self.action in ("annul", "restore")
