"""The messages that keep a table's page up to date. `static/js/table/page.js` reads them."""

from collections.abc import Mapping
from typing import Any

from icehouse.board import fragments
from icehouse.board.glossary import Glossary
from icehouse.tables.models import Table
from icehouse.tables.presenters import buttons, regions
from icehouse.tables.presenters.frame import Choosing, choosing, frame, own_state, stage, times
from icehouse.tables.presenters.lines import chat_items
from icehouse.tables.presenters.news import News
from icehouse.tables.visibility import Viewer, acting_seat

Message = dict[str, Any]


class Updates:
    """Remembers what one viewer's pages show, so that they are sent only what they lack."""

    __slots__ = ("_glossary", "_regions", "_state", "_viewer")

    def __init__(self, viewer: Viewer) -> None:
        self._viewer = viewer
        self._glossary = Glossary()
        #: Its `menu` is a `Choosing`.
        self._state: dict[str, Any] = {}
        #: The hash of each one's HTML, which is all that it takes to notice a change.
        self._regions: dict[str, int] = {}

    def snapshot(self, table: Table, now: int) -> Message:
        """All of it, for a page that has just come."""
        state, parts, offered = frame(table, self._viewer)
        state, glossary = state | _with_menu(offered), Glossary()
        if self._state:
            # Earlier pages have other numbers, and maybe no premove's menu, so all start afresh.
            self._glossary = Glossary()
            self._state.pop("menu", None)
        else:
            self._glossary = glossary
            self._lacking(state, parts)
        message = {"whole": True, "state": state, "regions": parts, **times(table, now)}
        if stage(table) == "play":
            message["board"] = fragments(table.position.scene(), table.recap.events)
        return _abridged(message, glossary)

    def update(self, news: News, now: int) -> Message | None:
        """The shared part of the news, with this viewer's own. Nothing, if none of it shows."""
        clocks = times(news.table, now)
        own = self._move(news) if news.is_ordinary else self._redraw(news)
        # As when another process has written a bot's lease, or that a tab was hidden.
        is_unseen = own["state"].keys() == {"revision"} and not own["regions"]
        if is_unseen and clocks == times(news.before, now):
            return None
        self._glossary.use(news.art)
        return _abridged(news.message | own | clocks, self._glossary)

    def premove(self, table: Table, now: int) -> Message | None:
        """The menu for a premove, if there is one that the pages lack."""
        offered = choosing(table, acting_seat(table, self._viewer)) if table.waiting else None
        message = self._lacking(_with_menu(offered), {})
        return _abridged(message | times(table, now), self._glossary) if message["state"] else None

    def _move(self, news: News) -> Message:
        """Only what an ordinary move can change. Tests hold this equal to `_redraw`."""
        table, viewer = news.table, self._viewer
        state = news.state | own_state(table, viewer)
        state |= _if_due(choosing(table, state["seat"]), news)
        parts = news.regions | {"actions": buttons.actions(table, viewer)}
        for each in news.bars:
            parts[f"who-{each}"] = news.bar(viewer, each)
        if viewer.seat and table.position.fixed_seats:
            parts["standing"] = regions.lead(table, viewer, news.standing)
        if viewer.holds_all:
            parts["handing"] = regions.handing(table)
        return self._lacking(state, parts)

    def _redraw(self, news: News) -> Message:
        state, parts, offered = frame(news.table, self._viewer)
        message = self._lacking(state | _if_due(offered, news), parts)
        if lines := news.message.get("lines"):
            message["lines"] = lines | {"chat": chat_items(news.table, news.entries, self._viewer)}
        return message

    def _lacking(self, state: Mapping[str, Any], parts: Mapping[str, str]) -> Message:
        """Take these as shown, and return those that were not."""
        shown, hashes = self._state, self._regions
        state = {key: new for key, new in state.items() if key not in shown or shown[key] != new}
        parts = {name: html for name, html in parts.items() if hashes.get(name) != hash(html)}
        shown.update(state)
        hashes.update((name, hash(html)) for name, html in parts.items())
        return {"state": state, "regions": parts}


def _with_menu(offered: Choosing | None) -> dict[str, Any]:
    return {"menu": offered, "stand_in": False}


def _if_due(offered: Choosing | None, news: News) -> dict[str, Any]:
    """Few premove, so the menu of the move just made stands in until its page asks for another."""
    has_moved = offered and offered.is_provisional and offered.seat in news.before.waiting
    return {"stand_in": True} if has_moved else _with_menu(offered)


def _abridged(message: Message, glossary: Glossary) -> Message:
    if offered := message["state"].get("menu"):
        menu = offered.menu()
        message["state"]["menu"] = menu and glossary.abridge(menu)
    return message | glossary.additions()
