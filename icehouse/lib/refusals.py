"""The ways in which the site says no. Each carries words for a player and an HTTP status."""

from typing import ClassVar

from django.utils.translation import gettext as _

from games import Phrase
from icehouse.lib.database import cannot_write
from icehouse.lib.i18n import words


class Refusal(Exception):
    """A request that changes nothing. As a string, it is the reason in the asker's language.

    A reason that may go into a table's log is a phrase, which each reader has translated.
    """

    status: ClassVar[int] = 400

    def __init__(self, reason: str | Phrase) -> None:
        super().__init__(words(reason) if isinstance(reason, Phrase) else reason)
        self.reason = reason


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


class Unavailable(Refusal):
    """The site cannot do it just now. Asking again is safe."""

    status = 503


class NoDatabase(Unavailable):
    """The database does not answer, or cannot store anything."""

    def __init__(self, error: BaseException) -> None:
        if cannot_write(error):
            words = _("The site’s disk is full or failing, so nothing was saved. Tell its admin.")
        else:
            words = _("The site cannot reach its database. Try again in a moment.")
        super().__init__(words)
