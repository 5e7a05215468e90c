"""A game's turns in words: what one did, and where a position stands."""

from collections.abc import Sequence

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games import Event, Turn
from icehouse.board import tell
from icehouse.lib.i18n import colour_name, words
from icehouse.study.sources import Names

_ROOM_IN_THE_PROMPT = 100


def story(events: Sequence[Event], names: Names = colour_name) -> list[str]:
    return [words(event.phrase, names) for event in events]


def told(events: Sequence[Event], names: Names) -> list[SafeString]:
    """The story with each player's colour beside their name."""
    return [tell(event.phrase, names) for event in events]


def last_events(turns: Sequence[Turn]) -> tuple[Event, ...]:
    return turns[-1].events if turns else ()


def narration(turns: Sequence[Turn]) -> list[Event]:
    """The last turn's events, as they are told beside the board."""
    return [turns[-1].position.game.in_brief(event) for event in last_events(turns)]


def summary(turns: Sequence[Turn], names: Names) -> str:
    """What the last of `turns` did, on one line. Of a long story, it keeps the end."""
    if not turns:
        return _("The start of the game")
    if outcome := turns[-1].position.outcome:
        return words(outcome.phrase, names)
    lines = story(narration(turns), names)
    while len(lines) > 1 and sum(map(len, lines)) > _ROOM_IN_THE_PROMPT:
        del lines[0]
    return " · ".join(lines)
