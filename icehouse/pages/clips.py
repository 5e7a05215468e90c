"""The moving picture that stands beside a game's goal."""

from functools import cache
from typing import Any

from csp.constants import UNSAFE_INLINE
from csp.decorators import csp_update
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games import Game, Position, records
from icehouse.board.films import film, still
from icehouse.tables.presenters.samples import sample_scene
from icehouse.tables.selectors import find_game


@require_safe
@cache_control(max_age=24 * 60 * 60)
@csp_update({"style-src": [UNSAFE_INLINE]})  # The file holds its own styles, and nobody's text.
def clip(request: HttpRequest, game: str, *, moving: bool) -> HttpResponse:
    return HttpResponse(_drawn(find_game(game), moving), content_type="image/svg+xml")


@cache
def _drawn(game: Game[Any], moving: bool) -> str:
    if not (moving and game.clip):
        return still(sample_scene(game))
    setting = records.follow(Position.start(game), game.clip.setting).position
    turns = records.follow(setting, game.clip.moves).turns
    return film(setting.scene(), (event.sketch for turn in turns for event in turn.events))
