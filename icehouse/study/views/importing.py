"""A pasted or uploaded record. Only the game that is picked is refereed, and saved."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games import records
from games.records import Listing, RecordError
from icehouse.guards import limits
from icehouse.guards.addresses import client_address
from icehouse.lib.i18n import words
from icehouse.lib.refusals import Invalid, Refusal
from icehouse.lib.text import printable
from icehouse.study.queries import whole_number
from icehouse.study.sources import save_game

GAMES_A_PAGE = 50
_LONGEST_TAG = 40
_KILOBYTES = records.MAX_BYTES // 1000


class Heading(NamedTuple):
    """What tells a game from the others in its file."""

    number: int
    players: list[str]
    details: list[str]


@require_http_methods(["GET", "HEAD", "POST"])
def import_record(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request)
    text = records.decode(request.POST.get("record", ""))
    try:
        text = _uploaded(request) or text
        limits.STUDIES.spend(client_address(request))
        return _open(request, text)
    except RecordError as error:
        return _page(request, text, Invalid.status, error=words(error.reason))
    except Refusal as refusal:
        return _page(request, text, refusal.status, error=str(refusal))


def _uploaded(request: HttpRequest) -> str:
    if "file" not in request.FILES:
        return ""
    data = request.FILES.getlist("file")[0].read(records.MAX_BYTES + 1)
    if len(data) > records.MAX_BYTES:
        raise Invalid(_too_large())
    return records.decode(data)


def _too_large() -> str:
    return _("The file is larger than the limit of %(size)d kB.") % {"size": _KILOBYTES}


def _open(request: HttpRequest, text: str) -> HttpResponse:
    listings = records.contents(text)
    opening = list(islice(listings, 2))
    number = whole_number(request.POST, "number", 1 if len(opening) == 1 else 0)
    listings = chain(opening, listings)
    if not number:
        return _page(request, text, **_choices(listings, whole_number(request.POST, "skip", 0)))
    picked = next(islice(listings, number - 1, None), None)
    if picked is None:
        raise Invalid(_("This record has no game number %(number)d.") % {"number": number})
    return redirect(save_game(picked.referee()).url(0))


def _choices(listings: Iterator[Listing], skip: int) -> dict[str, Any]:
    shown = list(islice(listings, skip, skip + GAMES_A_PAGE + 1))
    return {
        "headings": [_heading(listing) for listing in shown[:GAMES_A_PAGE]],
        "earlier": max(skip - GAMES_A_PAGE, 0) if skip else None,
        "later": skip + GAMES_A_PAGE if len(shown) > GAMES_A_PAGE else None,
    }


def _heading(listing: Listing) -> Heading:
    def values(*names: str) -> list[str]:
        found = (printable(listing.tags.get(name, "")[:_LONGEST_TAG]) for name in names)
        return [value for value in found if value]

    players = values("Seat1", "Seat2", "Seat3", "Seat4")
    return Heading(listing.number, players, values("Game", "Date"))


def _page(request: HttpRequest, text: str = "", status: int = 200, **more: Any) -> HttpResponse:
    context = {"text": text, "limit": records.MAX_BYTES, "kilobytes": _KILOBYTES, **more}
    context["too_large"] = _too_large()
    return render(request, "study/import.html", context, status=status)
