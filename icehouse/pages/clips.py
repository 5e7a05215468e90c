"""The moving picture that stands beside a game's goal."""

from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games import Game, Position, records
from icehouse.board.films import film, still
from icehouse.tables.presenters.samples import sample_scene
from icehouse.tables.selectors import find_game

#: In place of the site's policy: the file holds its own styles, and nobody's text.
_OWN_STYLES = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'"}


@require_safe
@cache_control(max_age=24 * 60 * 60)
def clip(request: HttpRequest, game: str, *, moving: bool) -> HttpResponse:
    drawn = _drawn(find_game(game), moving)
    return HttpResponse(drawn, content_type="image/svg+xml", headers=_OWN_STYLES)


@cache
def _drawn(game: Game[Any], moving: bool) -> str:
    if not (moving and game.clip):
        return still(sample_scene(game))
    setting = records.follow(Position.start(game), game.clip.setting).position
    turns = records.follow(setting, game.clip.moves).turns
    return film(setting.scene(), (event.sketch for turn in turns for event in turn.events))
