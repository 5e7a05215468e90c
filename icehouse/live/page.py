"""The one socket of a page: for its table, if it has one, and for its panels."""

import re
import secrets
from collections import Counter
from collections.abc import Mapping
from functools import partial
from typing import Any

from channels.db import database_sync_to_async
from django.conf import settings
from django.utils.translation import gettext as _
from pydantic_core import to_json

from icehouse.guards import limits
from icehouse.guards.addresses import origin_allowed
from icehouse.lib.background import spawn
from icehouse.lib.refusals import Invalid
from icehouse.lib.site_address import shared_url
from icehouse.lib.text import checked_id
from icehouse.live.feeds import Change, Feed
from icehouse.live.hub import hub
from icehouse.live.panels import Panel, Reader
from icehouse.live.sockets import Socket, refusal_message
from icehouse.live.subscriptions import PanelNews, subscriptions
from icehouse.people import sessions
from icehouse.people.sign_outs import Reason
from icehouse.tables.models import Table
from icehouse.tables.payloads import Via
from icehouse.tables.presenters.news import News
from icehouse.tables.presenters.updates import Updates
from icehouse.tables.services import moves
from icehouse.tables.visibility import Viewer

_PANEL_KEY = re.compile(r"[\w,-]{0,1000}", re.ASCII)


class PageFeed(Feed):
    def __init__(self, viewer: Viewer, language: str) -> None:
        super().__init__(viewer, language)
        self._updates = Updates(viewer)

    def snapshot(self, table: Table, now: int) -> str:
        return to_json(self._updates.snapshot(table, now)).decode()

    def prepare(self, change: Change) -> None:
        self._news(change)

    def update(self, change: Change) -> str | None:
        message = self._updates.update(self._news(change), change.now)
        return to_json(message).decode() if message else None

    def premove(self, table: Table, now: int) -> str | None:
        message = self._updates.premove(table, now)
        return to_json(message).decode() if message else None

    def _news(self, change: Change) -> News:
        draw = partial(News, change.before, change.table, change.entries)
        return change.shared((News, self.language), draw)


class PageSocket(Socket):
    """Its address has the page's `language` and its `table`, if any. Its first message is `whole`.

    It takes these messages:

    - `{"id", "turn", "move"}`, answered by `{"answer": id}`, with an `error` if it is refused. The
      seat follows from the session, never from the message.
    - `{"wants": "premove"}`, for the menu that a player who has just moved was not sent.
    - `{"follow": [NAME, ...]}`, all the page's panels. Their news comes as `{"panels": {NAME: …}}`.
    - `{"looking": false}` when the page is hidden, so that its player is sent notices. So does
      `looking=false` in its address.
    - `time`, a ping answered with the clocks, since a page cannot tell how late its news came.
    """

    feed: type[Feed] = PageFeed

    def __init__(self, kinds: Mapping[str, type[Panel]]) -> None:
        super().__init__()
        self._kinds = kinds
        self._name = secrets.token_hex(8)
        self._signed_out: Reason | None = None
        self.table_id = ""

    def read_language(self) -> str:
        asked = self.parameter("language")
        return asked if asked in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE

    async def connect(self) -> None:
        if origin_allowed(self.scope):
            await super().connect()
        else:
            await self.close()

    async def identify(self) -> None:
        # Here, and not in a middleware, so that a database that is down becomes a refusal.
        await database_sync_to_async(self._identify)(self.header(b"cookie"))

    def _identify(self, cookies: str) -> None:
        if sign_in := sessions.identify(cookies):
            self.person_id, self.sign_in = sign_in.person_id, sign_in
        else:
            self._signed_out = sessions.why_nobody(cookies)

    async def enter(self) -> None:
        self.table_id = self.parameter("table")
        self.is_looking = self.parameter("looking") != "false"
        if self.table_id:
            await hub.admit(self.table_id, self)
        else:
            await self.deliver('{"whole":true}')

    def leave(self) -> None:
        hub.release(self.table_id, self)
        subscriptions.unsubscribe(self)

    def pong(self, text: str | None) -> str | None:
        if text == "time":
            return to_json({"times": hub.times_at(self.table_id)}).decode()
        return super().pong(text)

    def note(self, command: dict[str, Any]) -> bool:
        match command:
            case {"looking": bool(is_looking)}:
                hub.look_away(self.table_id, self)
                self.is_looking = is_looking
            case {"wants": "premove"}:
                spawn(hub.offer_premove(self.table_id, self))
            case {"follow": names}:
                self._follow(names)
            case _:
                return False
        return True

    async def show(self, news: PanelNews) -> None:
        panels = {
            name: refusal_message(each) if isinstance(each, Exception) else each
            for name, each in news.items()
        }
        await self.deliver(to_json({"panels": panels}).decode())

    def answer_to(self, command: dict[str, Any]) -> dict[str, str]:
        return {"answer": command["id"]} if isinstance(command.get("id"), str) else {}

    def handle(self, command: dict[str, Any]) -> None:
        if type(turn := command.get("turn")) is not int:
            raise Invalid(_("The message needs a whole number as its “turn”."))
        if not isinstance(move := command.get("move"), str):
            raise Invalid(_("The message needs text as its “move”."))
        moves.play(
            self.table_id,
            self.person_id,
            turn,
            move,
            checked_id(self.answer_to(command).get("answer", "")),
            via=Via.PREMOVE if command.get("premove") is True else Via.PAGE,
            thought=thought if type(thought := command.get("thought")) is int else None,
            sign_in=self.sign_in,
            held=hub.held(self.table_id),
        )

    def _follow(self, names: object) -> None:
        limits.FOLLOWS.spend(self._name)
        unknown = Invalid(_("That is not something you can do here."))
        if not isinstance(names, list):
            raise unknown
        site_url = shared_url(self.header(b"origin"))
        session_key = self.sign_in.session_key if self.sign_in else None
        reader = Reader(self.person_id, site_url, self._signed_out, session_key)
        panels, counts = {}, Counter[str]()
        for name in names:
            kind, _colon, key = str(name).partition(":")
            counts[kind] += 1
            panel = self._kinds.get(kind)
            if not (panel and counts[kind] <= panel.most_on_a_page and _PANEL_KEY.fullmatch(key)):
                raise unknown
            panels[name] = partial(panel.find, key, reader)
        subscriptions.subscribe(self, panels)
