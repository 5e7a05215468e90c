"""A table's chat, a page at a time, so that a long one costs no more than a short one."""

from collections.abc import Sequence
from typing import NamedTuple

from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from icehouse.tables.models import Entry, Kind, Table
from icehouse.tables.presenters.lines import chat_items
from icehouse.tables.presenters.move_list import move_items
from icehouse.tables.selectors import moment, read_log, turns_in_force
from icehouse.tables.visibility import Viewer, within_hearing

LINES_A_PAGE = 100
_ALL_BUT_CHAT = [kind for kind in Kind if kind != Kind.CHAT]


class Lines(NamedTuple):
    moves: SafeString
    chat: SafeString


class ChatPage(NamedTuple):
    items: SafeString
    #: The address of the page before it, if there is one.
    earlier: str


def latest_lines(table: Table, viewer: Viewer) -> Lines:
    """All the moves, and the last page of the chat under a link to the rest."""
    log = read_log(table, kinds=_ALL_BUT_CHAT)
    chat, earlier = _page(table, log, viewer, table.log_length + 1)
    if earlier:
        link = '<li class="chat__note"><a href="{}">{}</a></li>{}'
        chat = format_html(link, earlier, _("Earlier messages"), chat)
    return Lines(move_items(table, turns_in_force(log), moment(table, [], 0)[0]), chat)


def chat_page(table: Table, viewer: Viewer, before: int) -> ChatPage:
    """What was said last before the entry of this number."""
    log = read_log(table, kinds=_ALL_BUT_CHAT)
    return _page(table, log, viewer, min(before, table.log_length + 1))


def _page(table: Table, log: Sequence[Entry], viewer: Viewer, before: int) -> ChatPage:
    heard = table.log.filter(within_hearing(table, viewer), kind=Kind.CHAT, number__lt=before)
    found = list(heard.select_related("person__heir").order_by("-number")[: LINES_A_PAGE + 1])
    said = found[:LINES_A_PAGE]
    first = said[-1].number if found[LINES_A_PAGE:] else 0
    notes = (e for e in log if first <= e.number < before and e.kind != Kind.PLAYED)
    hidings = (e for e in log if e.number >= before and e.kind == Kind.MODERATED)
    entries = sorted([*said, *notes, *hidings], key=lambda entry: entry.number)
    earlier = reverse("tables:chat", args=[table.id, first]) if first else ""
    return ChatPage(chat_items(table, entries, viewer), earlier)
