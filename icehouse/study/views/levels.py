"""A game's ladder of computer opponents, with the reader's record against each."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from icehouse.study import ladder
from icehouse.study.queries import find_game


@require_safe
@never_cache
def levels(request: HttpRequest, key: str) -> HttpResponse:
    game = find_game(key)
    rungs = ladder.rungs(request.user.pk, game)
    context = {
        "game": game,
        "rungs": rungs,
        "next": ladder.next_rung(rungs),
    }
    return render(request, "study/levels.html", context)
