"""A game's turns in words: the move list, and where a position stands."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from games import Event, Turn
from games.position import LEAVE
from games.records import Record
from icehouse.lib.i18n import words

#: A longer game's move list comes in pages.
TURNS_A_PAGE = 400
_ROOM_IN_THE_PROMPT = 100


class Written(NamedTuple):
    """A move as a list shows it. An ending belongs to no one seat."""

    seat: int | None
    text: str


class Row(NamedTuple):
    ply: int
    url: str
    moves: list[Written]
    story: list[str]


class Steps(NamedTuple):
    """The move list around `ply`, and the addresses that step through it."""

    ply: int
    last: int
    rows: list[Row]
    urls: dict[str, str]


def steps(record: Record, ply: int, url: Callable[[int], str]) -> Steps:
    last = len(record.turns)
    skipped = max(ply - 1, 0) // TURNS_A_PAGE * TURNS_A_PAGE
    page = record.turns[skipped : skipped + TURNS_A_PAGE]
    rows = [
        Row(number, url(number), [_written(move) for move in turn.moves], story(turn.events))
        for number, turn in enumerate(page, skipped + 1)
    ]
    plies = {"first": 0, "previous": max(ply - 1, 0), "next": min(ply + 1, last), "last": last}
    if skipped:
        plies["earlier"] = skipped
    if skipped + TURNS_A_PAGE < last:
        plies["later"] = skipped + TURNS_A_PAGE + 1
    return Steps(ply, last, rows, {name: url(number) for name, number in plies.items()})


def story(events: Sequence[Event]) -> list[str]:
    return [words(event.phrase) for event in events]


def last_events(turns: Sequence[Turn]) -> tuple[Event, ...]:
    return turns[-1].events if turns else ()


def summary(turns: Sequence[Turn]) -> str:
    """What the last of `turns` did, on one line. Of a long story, it keeps the end."""
    if not turns:
        return _("The start of the game")
    if outcome := turns[-1].position.outcome:
        return words(outcome.phrase)
    lines = story(turns[-1].events)
    while len(lines) > 1 and sum(map(len, lines)) > _ROOM_IN_THE_PROMPT:
        del lines[0]
    return " · ".join(lines)


def _written(move: str) -> Written:
    seat, _colon, text = move.partition(":")
    if text and text != LEAVE:
        return Written(int(seat), text)
    return Written(None, move)
