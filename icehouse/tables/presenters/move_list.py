"""The move list: each turn in its players' colours, with what it captured and its story."""

from collections.abc import Sequence
from functools import lru_cache
from html import escape

from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games import Event, Position, recaps
from icehouse.board import draw_piece, tell
from icehouse.board.drawings import emblem
from icehouse.lib.i18n import words
from icehouse.tables.models import Entry, Table
from icehouse.tables.payloads import Played
from icehouse.tables.presenters.labels import Names, seat_names


def move_items(
    table: Table, turns: Sequence[Entry], start: Position, told: tuple[Event, ...] = ()
) -> SafeString:
    """The list items for turns that follow one another from `start`, and from what was `told`.

    Where a round takes several turns, each sums it up so far, and the next hides the one before.
    """
    names, items = seat_names(table), []
    happenings = [turn_events(table, entry) for entry in turns]
    for index, recap in enumerate(recaps.each_recap(start, happenings, told)):
        entry, events = turns[index], happenings[index]
        played, gain = entry.read(Played), ""
        if any(mark == "taken" for event in events for _at, mark in event.sketch.marks):
            before = _position_after(table, turns[index - 1]) if index else start
            gain = _gain(before, _position_after(table, entry))
        is_summed_up = recap.title and not _cuts_short(table, played)
        has_story = is_summed_up or (played.moves and not played.cause)
        story = _story(events, names) if has_story else ""
        if recap.title and is_summed_up:
            is_sequel = not table.rules.begins_round(events)
            kind = f' class="is-told is-round{" is-sequel" * is_sequel}"'
            text = f"<b>{tell(recap.title)}</b>{_lines(recap.events, names)}"
        elif table.rules.is_narrated or played.cause:
            kind, text = " class=is-told", _in_words(table, played, events, names)
        else:
            kind, text = "", _notation(played)
        address = f"{_replay_address(table.id)}{played.ply:d}"
        items.append(
            f'<li data-entry="{entry.number:d}"{kind}>'
            f'<a href="{address}" data-ply="{played.ply:d}">{text}</a>{gain}{story}</li>'
        )
    return SafeString("".join(items))


def _cuts_short(table: Table, played: Played) -> bool:
    """Whether the game ends here other than by its rules."""
    if not played.cause or played.ply != table.ply:
        return False
    outcome = table.position.outcome
    return outcome is not None and outcome.reason not in table.rules.endings


def _lines(events: Sequence[Event], names: Names) -> str:
    return "".join(f"<span><span>{tell(event.phrase, names)}</span></span>" for event in events)


def _story(events: Sequence[Event], names: Names) -> SafeString:
    """What happened in a turn, line by line."""
    lines = "".join(f"<li>{tell(event.phrase, names)}</li>" for event in events)
    return SafeString(f'<ul class="story">{lines}</ul>')


def turn_events(table: Table, entry: Entry) -> tuple[Event, ...]:
    """The events of a turn that stands."""
    played = entry.read(Played)
    return table.events if played.ply == table.ply else tuple(map(Event.load, played.events))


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
        return _lines(events, names)
    lines = []
    for written in _unlisted(played):
        phrase = table.position.in_words(written, played.cause)
        seat = written.partition(":")[0]
        # A departure names its own players, and a draw has none.
        if seat.isdigit() and not (played.cause and written == played.moves[-1]):
            name = f'<span class="visually-hidden">{escape(names(int(seat)))} </span>'
            lines.append(f"<span>{emblem(int(seat))}{name}{escape(words(phrase))}</span>")
        else:
            lines.append(f"<span><span>{tell(phrase, names)}</span></span>")
    return "".join(lines)


def _unlisted(played: Played) -> list[str]:
    """A turn that shows fixed moves repeats those made since, which the list already has."""
    firsts = {written.partition(":")[0]: written for written in reversed(played.moves[:-1])}
    return [*sorted(firsts.values()), played.moves[-1]]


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
