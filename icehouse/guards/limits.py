"""The stated limits. Those by address leave room for a classroom behind one address."""

import unicodedata
from dataclasses import dataclass, field
from functools import cached_property

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext, gettext_noop, ngettext
from limits import RateLimitItem, parse

from icehouse.guards import counters
from icehouse.guards.addresses import client_address
from icehouse.lib.refusals import OverLimit

_LONGEST_USERNAME = 150


@dataclass(frozen=True)
class Limit:
    """How often something may be done. Limits of one name share their count."""

    name: str
    rate: str
    message: str
    #: Counted by each process alone, for paths that must never wait for Redis.
    per_process: bool = False

    def spend(self, key: object) -> None:
        """Count one use by an address or a person, or raise `OverLimit`."""
        if not settings.RATE_LIMITS:
            return
        hit = counters.hit_here if self.per_process else counters.hit_everywhere
        if wait := hit(self._rate, self.name, str(key)):
            raise OverLimit(f"{gettext(self.message)} {try_again(wait)}")

    @cached_property
    def _rate(self) -> RateLimitItem:
        return parse(self.rate)


@dataclass(frozen=True)
class VisitorLimit(Limit):
    """A limit for each visitor. Anyone can be a new one at will, so their network has one too."""

    network: Limit = field(kw_only=True)

    def spend_for(self, request: HttpRequest, who: object = None) -> None:
        """Count one use by whoever is asking, or by `who`. Raises `OverLimit`."""
        if not settings.RATE_LIMITS:
            return
        address = client_address(request)
        # In this order, someone who is past their own limit takes no more of their neighbours'.
        self.spend(who or request.user.pk or request.META.get("CSRF_COOKIE") or address)
        self.network.spend(address)


def spend_guess(request: HttpRequest) -> None:
    """Count a sign-in against the posted username, but only from there: no one is locked out."""
    typed = request.POST.get("username", "").strip()[:_LONGEST_USERNAME]
    account = unicodedata.normalize("NFKC", typed).upper().casefold()
    SIGN_INS.spend_for(request, f"{client_address(request)} {account!a}")


def try_again(wait: float) -> str:
    if wait < 60:
        count = int(wait) + 1
        words = ngettext("Try again in %(count)d second.", "Try again in %(count)d seconds.", count)
    else:
        count = int(wait / 60) + 1
        words = ngettext("Try again in %(count)d minute.", "Try again in %(count)d minutes.", count)
    return words % {"count": count}


# By visitor, and more widely by address

NEW_TABLES = VisitorLimit(
    "tables",
    "200 per 10 minutes",
    gettext_noop("You are setting up tables too fast."),
    network=Limit(
        "network-tables",
        "1000 per 10 minutes",
        gettext_noop("Too many tables were set up from your network."),
    ),
)
BOT_GAMES = VisitorLimit(
    "bots",
    "120 per 10 minutes",
    gettext_noop("You are starting games against the computer too fast."),
    network=Limit(
        "network-bots",
        "600 per 10 minutes",
        gettext_noop("Too many games against the computer were started from your network."),
    ),
)
SIGN_INS = VisitorLimit(
    "sign-ins",
    "20 per 5 minutes",
    gettext_noop("You have made too many attempts."),
    network=Limit(
        "network-sign-ins",
        "300 per 5 minutes",
        gettext_noop("There were too many attempts to sign in from your network."),
    ),
)
STUDIES = VisitorLimit(
    "studies",
    "120 per minute",
    gettext_noop("You are asking for hints, reviews and imports too fast."),
    network=Limit(
        "network-studies",
        "900 per minute",
        gettext_noop("Too many hints, reviews and imports were asked for from your network."),
    ),
)
REPORTS = VisitorLimit(
    "reports",
    "20 per hour",
    gettext_noop("You have sent many reports, and the admin will see them."),
    network=Limit(
        "network-reports",
        "200 per hour",
        gettext_noop("Too many reports came from your network."),
    ),
)
DOWNLOADS = VisitorLimit(
    "downloads",
    "10 per hour",
    gettext_noop("You have downloaded your data many times."),
    network=Limit(
        "network-downloads",
        "120 per hour",
        gettext_noop("Too many downloads came from your network."),
    ),
)

# By address

NEW_GUESTS = Limit(
    "guests", "600 per 10 minutes", gettext_noop("Too many new players came from your network.")
)
SOCKET_OPENS = Limit(
    "sockets", "3000 per minute", gettext_noop("Too many connections came from your network.")
)
SOCKETS_PER_ADDRESS = 1000
"""Open at once, in each web process."""

# By person

CHAT = Limit("chat", "10 per 20 seconds", gettext_noop("You are chatting too fast."))
CHAT_LENGTH = 500
#: In studies. Each step of a presenter's is one.
EDITS = Limit("edits", "400 per minute", gettext_noop("You are editing too fast."))
# A new name is written to every table at which its owner has ever sat.
RENAMES = Limit(
    "renames", "10 per 10 minutes", gettext_noop("You are changing your name too often.")
)
PLANS = Limit("plans", "60 per minute", gettext_noop("You are changing your plans too fast."))
#: For each socket. A page names its panels once, and again only when they change.
FOLLOWS = Limit(
    "follows", "30 per minute", gettext_noop("You are playing too fast."), per_process=True
)
COMMANDS = Limit(
    "commands", "300 per 10 seconds", gettext_noop("You are playing too fast."), per_process=True
)
