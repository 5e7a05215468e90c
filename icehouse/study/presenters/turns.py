"""A game's turns in words: the move list, and where a position stands."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from django.core.paginator import Paginator
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games import Event, Turn
from games.position import LEAVE
from games.recaps import last_recap
from games.records import Record
from icehouse.board import tell
from icehouse.lib.i18n import colour_name, words
from icehouse.study.sources import Names

#: A longer game's move list comes in pages.
TURNS_A_PAGE = 400
_ROOM_IN_THE_PROMPT = 100


class Row(NamedTuple):
    ply: int
    url: str
    story: list[SafeString]
    #: A lone move as a record numbers it, and whose it is. Any other turn has only its story.
    seat: int | None = None
    notation: str = ""
    #: A round that takes several turns is summed up so far in each. Only the last need show.
    title: str = ""
    is_superseded: bool = False


class Steps(NamedTuple):
    """The move list around `ply`, and the addresses that step through it."""

    ply: int
    last: int
    rows: list[Row]
    urls: dict[str, str]


def steps(
    record: Record, ply: int, url: Callable[[int], str], names: Callable[[int], Names]
) -> Steps:
    last = len(record.turns)
    page = Paginator(record.turns, TURNS_A_PAGE).get_page(max(ply - 1, 0) // TURNS_A_PAGE + 1)
    first = page.start_index()
    rows = [_row(record, number, url, names(number)) for number in range(first, first + len(page))]
    plies = {"first": 0, "previous": max(ply - 1, 0), "next": min(ply + 1, last), "last": last}
    if page.has_previous():
        plies["earlier"] = page.start_index() - 1
    if page.has_next():
        plies["later"] = page.end_index() + 1
    return Steps(ply, last, rows, {name: url(number) for name, number in plies.items()})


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


def _row(record: Record, ply: int, url: Callable[[int], str], names: Names) -> Row:
    turns = record.turns
    events, title = last_recap(turns[:ply])
    goes_on = ply < len(turns) and not record.start.game.begins_round(turns[ply].events)
    heading = words(title) if title else ""
    return Row(ply, url(ply), told(events, names), *_numbered(turns[ply - 1]), heading, goes_on)


def _numbered(turn: Turn) -> tuple[int | None, str]:
    if turn.position.game.numbers_moves and turn.moves:
        seat, _colon, text = turn.moves[-1].partition(":")
        if text and text != LEAVE:
            return int(seat), text
    return None, ""
