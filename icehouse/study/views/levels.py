"""Setting up a game against the computer, with the reader's record against each level."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from icehouse.people.submissions import submit_once
from icehouse.study import ladder
from icehouse.study.queries import find_game
from icehouse.tables.views.new import setup_page


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@submit_once
def levels(request: HttpRequest, key: str) -> HttpResponse:
    game = find_game(key)
    rungs = ladder.rungs(request.user.pk, game)
    asked = (rung for rung in rungs if rung.level == request.POST.get("bot"))
    return setup_page(
        request,
        game,
        "study/levels.html",
        rungs=rungs,
        chosen=next(asked, ladder.next_rung(rungs)),
        tried=[rung for rung in rungs if rung.is_tried],
    )
