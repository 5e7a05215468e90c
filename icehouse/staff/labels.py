"""Words for stored values. None needs a position, so even a damaged table can be listed."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

import games
from icehouse.lib.i18n import words
from icehouse.tables.models import Ending
from icehouse.tables.presenters.labels import variant


def game_titles() -> dict[str, str]:
    return {game.key: game.title for game in games.all_games()}


def game_title(key: str) -> str:
    return game_titles().get(key, key)


def variant_of(game_key: str, stored: object) -> dict[str, str]:
    """A value for each of a game's options. A game stored before an option came has its default."""
    given = stored if isinstance(stored, dict) else {}
    options = (o for game in games.all_games() if game.key == game_key for o in game.options)
    return {option.key: str(given.get(option.key, option.values[0][0])) for option in options}


def variant_label(game_key: str, values: Sequence[str]) -> str:
    game = games.game(game_key)
    chosen = dict(zip((option.key for option in game.options), values, strict=True))
    return " · ".join(variant(game, chosen))


def ending_labels(game_key: str | None = None) -> dict[str, str]:
    """The ways in which one game, or any, can end. Games may share a key but not its words."""
    own: dict[str, list[str]] = {}
    for game in games.all_games():
        if game_key in (None, game.key):
            for key, phrase in game.endings.items():
                own.setdefault(key, []).append(words(phrase))
    labels = {key: " / ".join(dict.fromkeys(names)) for key, names in own.items()}
    return labels | {ending.value: str(ending.label) for ending in Ending}


def ending_label(game_key: str, ending: str) -> str:
    return ending_labels(game_key).get(ending, ending)


def duration(seconds: float) -> str:
    """A span of time, as precisely as a reader cares about."""
    if seconds < 60:
        return _("%(seconds)s s") % {"seconds": f"{seconds:g}"}
    minutes, seconds = divmod(int(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    if not hours:
        return _("%(minutes)d min %(seconds)d s") % {"minutes": minutes, "seconds": seconds}
    if hours < 48:
        return _("%(hours)d h %(minutes)d min") % {"hours": hours, "minutes": minutes}
    return ngettext("%(count)d day", "%(count)d days", hours // 24) % {"count": hours // 24}
