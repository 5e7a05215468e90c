"""The games, as the home page shows them."""

from functools import lru_cache
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from games import Game, all_games
from icehouse.board import diagram
from icehouse.lib.i18n import words
from icehouse.tables.presenters.samples import sample_scene


class GameCard(NamedTuple):
    """What a game's box would say and show."""

    key: str
    title: str
    summary: str
    players: str
    #: Empty if the game does not say how long it takes.
    length: str
    try_first: bool
    learn_url: str
    picture: SafeString


def game_cards() -> list[GameCard]:
    """Every registered game, in the active language, beginning with the one to try first."""
    games = sorted(all_games(), key=lambda game: not game.try_first)
    return [_card(game, get_language()) for game in games]


@lru_cache(maxsize=64)
def _card(game: Game[Any], language: str | None) -> GameCard:
    return GameCard(
        game.key,
        game.title,
        words(game.summary),
        _players(game.seat_counts),
        _length(*game.minutes) if game.minutes else "",
        game.try_first,
        reverse("study:lesson" if game.lesson() else "study:rules", args=[game.key]),
        diagram(sample_scene(game), coordinates=False),
    )


def _length(fewest: int, most: int) -> str:
    return _("%(fewest)d–%(most)d min") % {"fewest": fewest, "most": most}


def _players(counts: tuple[int, ...]) -> str:
    fewest, most = min(counts), max(counts)
    if fewest == most:
        return ngettext("%(count)d player", "%(count)d players", most) % {"count": most}
    message = ngettext("%(fewest)d–%(count)d player", "%(fewest)d–%(count)d players", most)
    return message % {"fewest": fewest, "count": most}
