"""The two lists that grow with the log: the moves, and the chat with its notes."""

from collections.abc import Sequence
from functools import lru_cache
from html import escape
from typing import NamedTuple

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from games import Event
from icehouse.tables.models import Ending, Entry, Kind, Offer, Table
from icehouse.tables.presenters.labels import person_name, seat_name
from icehouse.tables.presenters.regions import story
from icehouse.tables.selectors import standing_turns
from icehouse.tables.visibility import Viewer, visible_log


class Lines(NamedTuple):
    moves: SafeString
    chat: SafeString


def lines(table: Table, log: Sequence[Entry], viewer: Viewer) -> Lines:
    """The list items for a log, or for the newest part of one."""
    entries = visible_log(table, log, viewer)
    moves = (_move(table, entry) for entry in standing_turns(entries))
    chat = (_chat(table, entry, viewer) for entry in entries)
    return Lines(mark_safe("".join(moves)), mark_safe("".join(chat)))


def turn_events(table: Table, entry: Entry) -> Sequence[Event]:
    """The events of a turn that stands."""
    if entry.data["ply"] == table.ply:
        return table.events
    return [Event.load(event) for event in entry.data["events"]]


def _move(table: Table, entry: Entry) -> str:
    ply, moves, told = entry.data["ply"], entry.data["moves"], ""
    if not table.rules.alternating:
        text = " ".join(f"<span>{escape(move)}</span>" for move in moves)
        told = story(ply, turn_events(table, entry))
    elif cause := entry.data.get("cause"):
        text = escape(str(Ending(cause).label))
    else:
        text = escape(moves[0].partition(":")[2])
    link = f'<a href="{_replay_address(table.id)}{ply:d}" data-ply="{ply:d}">{text}</a>'
    return f'<li data-entry="{entry.number:d}">{link}{told}</li>'


@lru_cache(maxsize=4096)
def _replay_address(table_id: str) -> str:
    """All but the move's number. Reversing an address costs more than the rest of a line."""
    return reverse("study:replay", args=[table_id, 0]).removesuffix("0")


def _chat(table: Table, entry: Entry, viewer: Viewer) -> str:
    if entry.kind == Kind.CHAT:
        context = {
            "line": entry,
            "name": person_name(entry.person),
            "is_mine": bool(entry.seat) and entry.seat == viewer.seat,
            "is_overheard": not entry.seat and bool(viewer.seat),
        }
        return render_to_string("tables/parts/chat_line.html", context)
    if note := _note(entry):
        text = note % {"name": seat_name(table, entry.seat) if entry.seat else ""}
        return format_html('<li class="chat__note" data-entry="{}">{}</li>', entry.number, text)
    return ""


def _note(entry: Entry) -> str | None:
    match entry.kind, entry.data.get("offer"):
        case Kind.DECLINED, Offer.DRAW:
            return _("%(name)s says no to the draw.")
        case Kind.DECLINED, Offer.TAKEBACK:
            return _("%(name)s says no to the takeback.")
        case Kind.DECLINED, Offer.REMATCH:
            return _("%(name)s says no to the rematch.")
        case Kind.DECLINED, Offer.HANDOVER:
            return _("%(name)s says no to handing over a seat.")
        case Kind.TAKEN_BACK, _offer:
            return _("A move was taken back.")
        case Kind.HANDED_OVER, _offer:
            return _("%(name)s now plays from another browser.")
    return None
