"""The ways in which the site says no. Each carries words for a player and an HTTP status."""

from typing import ClassVar


class Refusal(Exception):
    """A request that changes nothing. The message is already in the asker's language."""

    status: ClassVar[int] = 400


class Unidentified(Refusal):
    """The asker has no valid session or token."""

    status = 401


class Forbidden(Refusal):
    """The asker may not do this."""

    status = 403


class Missing(Refusal):
    """There is no such thing."""

    status = 404


class Conflict(Refusal):
    """It cannot be done at this moment of the game."""

    status = 409


class Invalid(Refusal):
    """What was sent is unreadable or against the rules."""

    status = 422


class OverLimit(Refusal):
    """The asker is past a stated limit."""

    status = 429
