"""The lines of a table's chat, with its notes of what was agreed or declined."""

from collections.abc import Sequence

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from icehouse.people.phrases import wording
from icehouse.tables.models import Entry, Kind, Offer, Table
from icehouse.tables.payloads import (
    Chat,
    Declined,
    HandedOver,
    Lapsed,
    Payload,
    TakenBack,
    Withdrawn,
)
from icehouse.tables.presenters.labels import person_name, seat_name
from icehouse.tables.visibility import Viewer, visible_log


def chat_items(table: Table, log: Sequence[Entry], viewer: Viewer) -> SafeString:
    entries = visible_log(table, log, viewer)
    return mark_safe("".join(_chat(table, entry, viewer) for entry in entries))


def _chat(table: Table, entry: Entry, viewer: Viewer) -> str:
    if entry.kind == Kind.CHAT:
        seat = table.seat_of(entry.author.pk) if entry.author and not table.one_device else None
        said = entry.read(Chat)
        context = {
            "number": entry.number,
            "seat": entry.seat,
            "text": wording(said.text, said.phrase),
            "author_id": entry.author and entry.author.pk,
            "form": "actions",
            "name": seat_name(table, seat.number) if seat else person_name(entry.author),
            "is_mine": bool(entry.seat) and entry.seat == viewer.seat,
            "is_overheard": not entry.seat and bool(viewer.seat),
        }
        return render_to_string("people/chat_line.html", context)
    if note := _note(entry.payload):
        text = note % {"name": seat_name(table, entry.seat) if entry.seat else ""}
        is_answer = isinstance(entry.payload, Declined | Withdrawn)
        # The page repeats as a banner what the other players must not miss.
        mark = " data-answer" if is_answer and viewer.seat not in (None, entry.seat) else ""
        line = '<li class="chat__note" data-entry="{}"{}>{}</li>'
        return format_html(line, entry.number, mark, text)
    return ""


def _note(payload: Payload) -> str | None:
    match payload:
        case Declined(offer):
            return {
                Offer.DRAW: _("%(name)s says no to the draw."),
                Offer.TAKEBACK: _("%(name)s says no to the takeback."),
                Offer.REMATCH: _("%(name)s says no to the rematch."),
                Offer.HANDOVER: _("%(name)s says no to handing over a seat."),
            }[Offer(offer)]
        case Withdrawn(offer):
            return {
                Offer.DRAW: _("%(name)s withdraws the offer of a draw."),
                Offer.TAKEBACK: _("%(name)s no longer asks for a takeback."),
                Offer.REMATCH: _("%(name)s withdraws the offer of a rematch."),
                Offer.HANDOVER: _("%(name)s no longer agrees to handing over a seat."),
            }[Offer(offer)]
        case Lapsed(offer):
            return {
                Offer.DRAW: _("The game went on, so the offer of a draw has lapsed."),
                Offer.TAKEBACK: _("The game went on, so the request for a takeback has lapsed."),
            }.get(Offer(offer))
        case TakenBack():
            return _("A move was taken back.")
        case HandedOver():
            return _("%(name)s now plays from another browser.")
    return None
