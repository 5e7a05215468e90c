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
        self._regions: dict[str, Any] = {}

    def snapshot(self, table: Table, now: int) -> Message:
        """All of it, for a page that has just come."""
        glossary, offered = Glossary(), None
        if stage(table) == "play":
            offered = choosing(table, acting_seat(table, self._viewer))
        if self._state:
            # Earlier pages have other numbers, and maybe no premove's menu, so all start afresh.
            self._glossary = Glossary()
            self._state.pop("menu", None)
        else:
            state, self._regions, _offered = frame(table, self._viewer)
            self._glossary, self._state = glossary, state | {"menu": offered}
        message = {
            "whole": True,
            "state": self._state | {"menu": offered},
            "regions": self._regions.copy(),
            **times(table, now),
        }
        if stage(table) == "play":
            message["board"] = fragments(table.position.scene(), table.events)
        return _abridged(message, glossary)

    def update(self, news: News) -> Message | None:
        """The shared part of the news, with this viewer's own. Nothing, if none of it shows."""
        message = news.message | (self._move(news) if news.is_ordinary else self._redraw(news))
        if news.is_silent and message["state"].keys() <= {"revision"} and not message["regions"]:
            return None
        self._glossary.use(news.art)
        return _abridged(message, self._glossary)

    def premove(self, table: Table, now: int) -> Message | None:
        """The menu for a premove, if there is one that the pages lack."""
        offered = choosing(table, acting_seat(table, self._viewer)) if table.waiting else None
        message = self._lacking({"menu": offered}, {})
        return _abridged(message | times(table, now), self._glossary) if message["state"] else None

    def _move(self, news: News) -> Message:
        """Only what an ordinary move can change. Tests hold this equal to `_redraw`."""
        table, viewer = news.table, self._viewer
        state = news.state | own_state(table, viewer)
        state["menu"] = _if_due(choosing(table, state["seat"]), news)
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
        message = self._lacking(state | {"menu": _if_due(offered, news)}, parts)
        if lines := news.message.get("lines"):
            message["lines"] = lines | {"chat": chat_items(news.table, news.entries, self._viewer)}
        return message

    def _lacking(self, state: Mapping[str, Any], parts: Mapping[str, Any]) -> Message:
        return {"state": _adopt(self._state, state), "regions": _adopt(self._regions, parts)}


def _if_due(offered: Choosing | None, news: News) -> Choosing | None:
    """Few premove, so whoever has just moved is sent that menu only when their page asks."""
    has_moved = offered and offered.is_provisional and offered.seat in news.before.waiting
    return None if has_moved else offered


def _adopt(shown: dict[str, Any], now: Mapping[str, Any]) -> dict[str, Any]:
    """Bring `shown` up to date, and return what that took."""
    changed = {key: value for key, value in now.items() if key not in shown or shown[key] != value}
    shown.update(changed)
    return changed


def _abridged(message: Message, glossary: Glossary) -> Message:
    if offered := message["state"].get("menu"):
        menu = offered.menu()
        message["state"]["menu"] = menu and glossary.abridge(menu)
    return message | glossary.additions()
