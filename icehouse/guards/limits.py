"""The stated limits. Those by address leave room for a classroom behind one address."""

import time
from collections import Counter
from dataclasses import dataclass, field

from django.conf import settings
from django.utils.translation import gettext, gettext_noop, ngettext
from limits import parse

from icehouse.guards import counters
from icehouse.lib.refusals import OverLimit


@dataclass(frozen=True)
class Limit:
    """How often something may be done, counted across all the site's processes."""

    name: str
    rate: str
    message: str

    def spend(self, key: object) -> None:
        """Count one use by an address or a person, or raise `OverLimit`. It may wait for Redis."""
        if not settings.RATE_LIMITS:
            return
        wait = counters.hit(parse(self.rate), self.name, str(key))
        if wait:
            raise OverLimit(f"{gettext(self.message)} {_try_again(wait)}")


@dataclass
class QuickLimit:
    """A limit on the path of every move, so it is a plain count within this process."""

    uses: int
    seconds: int
    message: str
    _spent: Counter[object] = field(default_factory=Counter)
    _ends: float = 0.0

    def spend(self, key: object) -> None:
        """Count one use, or raise `OverLimit`. It never waits."""
        if not settings.RATE_LIMITS:
            return
        now = time.monotonic()
        if now >= self._ends:
            self._spent, self._ends = Counter(), now + self.seconds
        self._spent[key] += 1
        if self._spent[key] > self.uses:
            raise OverLimit(f"{gettext(self.message)} {_try_again(self._ends - now)}")


def _try_again(wait: float) -> str:
    if wait < 60:
        count = int(wait) + 1
        words = ngettext("Try again in %(count)d second.", "Try again in %(count)d seconds.", count)
    else:
        count = int(wait / 60) + 1
        words = ngettext("Try again in %(count)d minute.", "Try again in %(count)d minutes.", count)
    return words % {"count": count}


# By address

NEW_TABLES = Limit(
    "tables", "200 per 10 minutes", gettext_noop("Too many tables were set up from your network.")
)
BOT_GAMES = Limit(
    "bots",
    "120 per 10 minutes",
    gettext_noop("Too many games against the computer were started from your network."),
)
NEW_GUESTS = Limit(
    "guests", "300 per 10 minutes", gettext_noop("Too many new players came from your network.")
)
SIGN_INS = Limit(
    "sign-ins",
    "60 per 5 minutes",
    gettext_noop("There were too many attempts to sign in from your network."),
)
STUDIES = Limit(
    "studies",
    "120 per minute",
    gettext_noop("Too many hints, reviews and imports were asked for from your network."),
)
SOCKET_OPENS = Limit(
    "sockets", "1200 per minute", gettext_noop("Too many connections came from your network.")
)
SOCKETS_PER_ADDRESS = 500
"""Open at once, in each web process."""

# By person

CHAT = Limit("chat", "10 per 20 seconds", gettext_noop("You are chatting too fast."))
CHAT_LENGTH = 500
# A new name is written to every table at which its owner has ever sat.
RENAMES = Limit(
    "renames", "10 per 10 minutes", gettext_noop("You are changing your name too often.")
)
COMMANDS = QuickLimit(300, 10, gettext_noop("You are playing too fast."))
