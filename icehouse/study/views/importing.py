"""A pasted or uploaded record. Only the game that is picked is refereed, and saved."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice, tee
from typing import Any, NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games import records
from games.records import Listing, Record, RecordError
from icehouse.guards import limits
from icehouse.guards.reading import spend_on_reading
from icehouse.lib.i18n import words
from icehouse.lib.refusals import Conflict, Forbidden, Invalid, Refusal
from icehouse.lib.text import printable
from icehouse.people.guests import visitor, visitor_or_guest
from icehouse.study import notes
from icehouse.study.analysis import Analysis
from icehouse.study.models import TITLE_LENGTH
from icehouse.study.presenters.records import TITLE_TAG
from icehouse.study.queries import whole_number
from icehouse.study.sources import save_game
from icehouse.study.studies import services
from icehouse.study.tree import NOBODY
from icehouse.study.tree_records import from_record

GAMES_A_PAGE = 50
_LONGEST_TAG = 40
_KILOBYTES = records.MAX_BYTES // 1000
#: A file without this is no record, and need not be scanned.
_GAME_TAG = re.compile(r"\[[\s\ufeff]*+game", re.IGNORECASE)

#: A text, and its games, which are found as they are asked for.
_Contents = tuple[str, Iterator[Listing]]


class Heading(NamedTuple):
    """What tells a game from the others in its file."""

    number: int
    players: list[str]
    details: list[str]


@require_http_methods(["GET", "HEAD", "POST"])
def import_record(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request)
    text = listed = records.decode(request.POST.get("record", ""))
    try:
        limits.STUDIES.spend_for(request)
        listed, listings = _uploaded(request) or _written(request, text)
        if not text.strip():
            text = listed
        return _open(request, text, listed, listings)
    except RecordError as error:
        return _page(request, text, Invalid.status, error=_blaming(error, listed != text))
    except Refusal as refusal:
        return _page(request, text, refusal.status, error=str(refusal))


def _uploaded(request: HttpRequest) -> _Contents | None:
    """The file, if one came. Raises `Invalid` unless it holds some game."""
    if "file" not in request.FILES:
        return None
    file = request.FILES.getlist("file")[0]
    data = file.read(records.MAX_BYTES + 1)
    if len(data) > records.MAX_BYTES:
        raise Invalid(_too_large())
    try:
        text = records.decode(data)
        listings, ahead = tee(_contents(request, text))
        if _GAME_TAG.search(text) and any("game" in listing.tags for listing in ahead):
            return text, listings
    except RecordError as error:
        raise Invalid(_blaming(error, the_file=True)) from error
    message = _("“%(name)s” is not a game record: it has no Game tag.")
    raise Invalid(message % {"name": printable(file.name or "")})


def _written(request: HttpRequest, text: str) -> _Contents:
    """The file whose games were listed, when the press was on that list, or else the box."""
    picking = "number" in request.POST or "skip" in request.POST
    listed = (picking and request.POST.get("listed")) or text
    return listed, _contents(request, listed)


def _contents(request: HttpRequest, text: str) -> Iterator[Listing]:
    spend_on_reading(request, characters=min(len(text), records.MAX_BYTES))
    return records.contents(text)


def _blaming(error: RecordError, the_file: bool) -> str:
    reason = words(error.reason)
    return _("In the file: %(reason)s") % {"reason": reason} if the_file else reason


def _too_large() -> str:
    return _("The file is larger than the limit of %(size)d kB.") % {"size": _KILOBYTES}


def _open(
    request: HttpRequest, text: str, listed: str, listings: Iterator[Listing]
) -> HttpResponse:
    """Open a game of `listed`. The box keeps `text`, which a file never replaces."""
    opening = list(islice(listings, 2))
    number = whole_number(request.POST, "number", 1 if len(opening) == 1 else 0)
    listings = chain(opening, listings)
    if not number:
        choices = _choices(listings, whole_number(request.POST, "skip", 0))
        return _page(request, text, listed=listed if listed != text else "", **choices)
    picked = next(islice(listings, number - 1, None), None)
    if picked is None:
        raise Invalid(_("This record has no game number %(number)d.") % {"number": number})
    spend_on_reading(request, moves=picked.length)
    record = picked.referee()
    landing = _kept(request, record)
    for warning in record.warnings:
        messages.warning(request, words(warning))
    if record.match.pending:
        messages.warning(request, _("The last turn lacks some players’ moves, so it was left out."))
    return redirect(landing)


def _kept(request: HttpRequest, record: Record) -> str:
    """Where the game is now. With notes it is a study, or else the importer is told why not."""
    tags = {name: value for name, value in record.tags.items() if name != TITLE_TAG}
    bare = replace(record, tags=tags)
    if not record.has_notes:
        return save_game(record, visitor(request)).url(0)
    person = visitor_or_guest(request)
    source, tree = save_game(bare, person), from_record(record.tree, NOBODY)
    title = printable(record.tags.get(TITLE_TAG, ""))[:TITLE_LENGTH]
    try:
        if not notes.takes_words(person):
            messages.warning(request, _("This site shows only comments that its staff wrote."))
        return services.create(person, Analysis(source, tree), title).get_absolute_url()
    except (Conflict, Forbidden) as refusal:
        message = _("Only the game’s moves were kept, without its notes. %(reason)s")
        messages.warning(request, message % {"reason": refusal})
        return source.url(0)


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
