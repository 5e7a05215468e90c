"""The move list: each turn in its players' colours, with what it captured and its story."""

from collections.abc import Sequence
from functools import lru_cache
from html import escape

from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games import Event, Position
from icehouse.board import draw_piece, tell
from icehouse.board.drawings import emblem
from icehouse.lib.i18n import words
from icehouse.tables.models import Entry, Table
from icehouse.tables.payloads import Played
from icehouse.tables.presenters.labels import Names, seat_names


def move_items(table: Table, turns: Sequence[Entry], start: Position) -> SafeString:
    """The list items for turns that follow one another from `start`."""
    names, items = seat_names(table), []
    for index, entry in enumerate(turns):
        played, events = entry.read(Played), turn_events(table, entry)
        gain = ""
        if any(mark == "taken" for event in events for _at, mark in event.sketch.marks):
            before = _position_after(table, turns[index - 1]) if index else start
            gain = _gain(before, _position_after(table, entry))
        is_notation = not (table.rules.is_narrated or played.cause)
        text = _notation(played) if is_notation else _in_words(table, played, events, names)
        told = "" if played.cause or not played.moves else _story(events, names)
        address = f"{_replay_address(table.id)}{played.ply:d}"
        items.append(
            f'<li data-entry="{entry.number:d}"{"" if is_notation else " class=is-told"}>'
            f'<a href="{address}" data-ply="{played.ply:d}">{text}</a>{gain}{told}</li>'
        )
    return SafeString("".join(items))


def _story(events: Sequence[Event], names: Names) -> SafeString:
    """What happened in a turn, line by line."""
    lines = "".join(f"<li>{tell(event.phrase, names)}</li>" for event in events)
    return SafeString(f'<ul class="story">{lines}</ul>')


def turn_events(table: Table, entry: Entry) -> Sequence[Event]:
    """The events of a turn that stands."""
    played = entry.read(Played)
    return table.events if played.ply == table.ply else [*map(Event.load, played.events)]


def _position_after(table: Table, entry: Entry) -> Position:
    played = entry.read(Played)
    if played.ply == table.ply:
        return table.position
    return Position.load(table.rules, played.position)


def _notation(played: Played) -> str:
    parts = (written.partition(":") for written in played.moves)
    return "".join(
        f"<span>{emblem(int(seat))}<code>{escape(move)}</code></span>"
        for seat, _colon, move in parts
    )


def _in_words(table: Table, played: Played, events: Sequence[Event], names: Names) -> str:
    if not played.moves:
        return "".join(f"<span><span>{tell(e.phrase, names)}</span></span>" for e in events)
    lines = []
    for written in played.moves:
        phrase = table.position.in_words(written, played.cause)
        seat = written.partition(":")[0]
        # A departure names its own players, and a draw has none.
        if seat.isdigit() and not (played.cause and written == played.moves[-1]):
            name = f'<span class="visually-hidden">{escape(names(int(seat)))} </span>'
            lines.append(f"<span>{emblem(int(seat))}{name}{escape(words(phrase))}</span>")
        else:
            lines.append(f"<span><span>{tell(phrase, names)}</span></span>")
    return "".join(lines)


def _gain(before: Position, after: Position) -> str:
    """The pieces that a turn captured, and the score that they made."""
    if after.scores is None or not (captures := after.captures_since(before)):
        return ""
    pieces = "".join(draw_piece(piece) for _captor, piece in captures)
    label = f'<span class="visually-hidden">{escape(_("Score"))} </span>'
    return f'<span class="moves__gain">{pieces}{label}{"–".join(map(str, after.scores))}</span>'


@lru_cache(maxsize=4096)
def _replay_address(table_id: str) -> str:
    """All but the move's number. Reversing an address costs more than the rest of a line."""
    return reverse("study:replay", args=[table_id, 0]).removesuffix("0")
