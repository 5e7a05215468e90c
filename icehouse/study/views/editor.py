"""The position editor. The address holds the whole layout, so nothing is stored."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games import BadSetup, Game, Position
from games.layouts import Layout
from icehouse.lib.i18n import words
from icehouse.lib.refusals import Invalid, Missing
from icehouse.study.editing import BRUSHES, edited
from icehouse.study.presenters import editor as presenter
from icehouse.study.queries import find_game

_WAYS_ON = {"analysis": "study:analysis", "computer": "study:levels", "friend": "tables:new"}


@require_safe
def editor(request: HttpRequest, key: str) -> HttpResponse:
    game, query = find_game(key), request.GET
    if not (setup := game.setup()):
        raise Missing(_("%(game)s has no position editor.") % {"game": game.title})
    typed = query.get("position", "").strip()
    unreadable = ""
    try:
        layout = edited(setup, setup.read(typed) if typed else Layout(), query)
    except BadSetup as error:
        layout, unreadable = Layout(), words(error.reason)
    text = setup.write(layout)
    try:
        position, objection = Position.from_text(game, text), ""
    except BadSetup as error:
        position, objection = None, words(error.reason)
    way = query.get("go", "")
    if position and not unreadable and (address := _way_on(game, position, way)):
        return redirect(address)
    context = {
        "game": game,
        "text": text,
        "typed": typed if unreadable else text,
        "unreadable": unreadable,
        "verdict": presenter.verdict(position, objection),
        "is_playable": position is not None and not position.outcome,
        "is_refused": way in _WAYS_ON,
        "brush": _brush(query),
        **presenter.controls(setup, layout),
    }
    status = Invalid.status if unreadable or way in _WAYS_ON else 200
    return render(request, "study/editor.html", context, status=status)


def _way_on(game: Game[Any], position: Position, way: str) -> str | None:
    """Where a button leads. A game that is over can be looked at, but not played."""
    if way not in _WAYS_ON or (position.outcome and way != "analysis"):
        return None
    query: dict[str, object] = {} if position.is_usual_start else {"position": position.as_text()}
    if query and way == "computer":
        query["seat"] = position.awaited[0]
    return reverse(_WAYS_ON[way], args=[game.key]) + (f"?{urlencode(query)}" if query else "")


def _brush(query: QueryDict) -> str:
    return brush if (brush := query.get("brush", "")) in BRUSHES else next(iter(BRUSHES))
