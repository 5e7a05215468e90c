"""The limit on reading records and moves, which counts their size and not the requests."""

from django.http import HttpRequest
from django.utils.translation import gettext_noop

from icehouse.guards.limits import Limit, VisitorLimit

#: Each takes about as long as a few pages do. A usual game is less than one of either.
_CHARACTERS_A_UNIT, _MOVES_A_UNIT = 20_000, 250

_READING = VisitorLimit(
    "reading",
    "400 per minute",
    gettext_noop("You are sending large records too fast."),
    network=Limit(
        "network-reading",
        "600 per minute",
        gettext_noop("Too many large records were sent from your network."),
    ),
)


def spend_on_reading(request: HttpRequest, *, characters: int = 0, moves: int = 0) -> None:
    """Count a text that is about to be scanned, or moves to be refereed. Raises `OverLimit`."""
    for _unit in range(characters // _CHARACTERS_A_UNIT + moves // _MOVES_A_UNIT):
        _READING.spend_for(request)
