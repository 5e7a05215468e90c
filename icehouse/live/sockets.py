"""What every socket on a table shares: limits, its place in a room, and refusals."""

import json
from collections import Counter
from contextlib import suppress
from functools import partial
from typing import Any

from asgiref.sync import sync_to_async
from channels.auth import get_user
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import Error as DatabaseError
from django.http import parse_cookie
from django.utils import translation
from django.utils.translation import gettext as _

from icehouse.guards import limits
from icehouse.guards.addresses import origin_allowed, scope_address
from icehouse.lib.refusals import (
    Forbidden,
    Invalid,
    NoDatabase,
    OverLimit,
    Refusal,
    Unidentified,
)
from icehouse.live.command_queue import command_queue
from icehouse.live.feeds import Feed
from icehouse.live.hub import hub
from icehouse.people.models import Person
from icehouse.people.sessions import SignIn

#: A socket that is turned away is closed with this plus the refusal's HTTP status.
CLOSE_CODE_BASE = 4000

_open_by_address: Counter[str] = Counter()


class TableSocket(AsyncWebsocketConsumer):
    """Follows the table named in its route. A subclass names its feed, and says who is there."""

    feed: type[Feed]
    person_id: int | None = None
    sign_in: SignIn | None = None
    is_admin = False

    def read_language(self) -> str:
        """The language that this socket is to be answered in."""
        return settings.LANGUAGE_CODE

    async def identify(self) -> None:
        """Set who is listening, or raise a `Refusal`."""

    def obey(self, command: dict[str, Any]) -> None:
        """Carry out a message, in the database's thread, or raise a `Refusal`."""
        raise Forbidden(_("You are watching this table: only its players can do that."))

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.table_id: str = scope["url_route"]["kwargs"]["table_id"]
        self.scope, self.base_send = scope, send
        self.language = self.read_language()
        self._address = scope_address(scope)
        _open_by_address[self._address] += 1
        try:
            # Channels' own loop would also listen to the layer, which the hub does for all, and
            # would wait for the database's thread even to answer a ping.
            with translation.override(self.language), suppress(StopConsumer):
                while message := await receive():
                    await getattr(self, message["type"].replace(".", "_"))(message)
        finally:  # `disconnect` is skipped when a handler raises.
            hub.release(self.table_id, self)
            _open_by_address[self._address] -= 1
            if not _open_by_address[self._address]:
                del _open_by_address[self._address]

    async def connect(self) -> None:
        # Accepted first, because a browser is told nothing about a refused handshake.
        await self.accept()
        try:
            await self._check_limits()
            await self.identify()
            await hub.admit(self.table_id, self)
        except (Refusal, DatabaseError) as error:
            await self.close(CLOSE_CODE_BASE + await self._refuse(error))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not hub.has(self.table_id, self):
            return
        try:
            limits.COMMANDS.spend(self.person_id or id(self))
            if text_data == "ping":
                await self.deliver("pong")
            else:
                await command_queue.carry_out(
                    partial(self.obey, _read_command(text_data)), self.language
                )
        except Unidentified as refusal:
            await self._refuse(refusal)
            await self.dismiss()
        except (Refusal, DatabaseError) as error:
            await self._refuse(error)

    def header(self, name: bytes) -> str:
        """A header of the handshake, or the empty string."""
        return dict(self.scope["headers"]).get(name, b"").decode("latin-1")

    async def deliver(self, message: str) -> None:
        await self.send(message)

    async def dismiss(self) -> None:
        """Close a socket whose sign-in has lapsed. It comes back as whoever it now is."""
        hub.release(self.table_id, self)
        await self.close(CLOSE_CODE_BASE + Unidentified.status)

    async def _check_limits(self) -> None:
        if not settings.RATE_LIMITS:
            return
        if _open_by_address[self._address] > limits.SOCKETS_PER_ADDRESS:
            raise OverLimit(_("Too many tables are open from your network. Close some tabs."))
        await sync_to_async(limits.SOCKET_OPENS.spend, thread_sensitive=False)(self._address)

    async def _refuse(self, error: Exception) -> int:
        if not isinstance(error, Refusal):
            error = NoDatabase()
        await self.deliver(json.dumps({"error": str(error), "code": error.status}))
        return error.status


class BrowserSocket(TableSocket):
    """A socket opened by one of the site's own pages, and known by its cookies."""

    async def connect(self) -> None:
        if origin_allowed(self.scope):
            await super().connect()
        else:
            await self.close()

    def read_language(self) -> str:
        """The page says which language it is in, so that its updates match it."""
        asked: str = self.scope["query_string"].decode("latin-1").removeprefix("language=")
        return asked if asked in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE

    async def identify(self) -> None:
        # Here, and not in a middleware, so that a database that is down becomes a refusal.
        cookies = parse_cookie(self.header(b"cookie"))
        session = SessionStore(cookies.get(settings.SESSION_COOKIE_NAME))
        scope: Any = {"session": session}
        if isinstance(person := await get_user(scope), Person) and session.session_key:
            self.person_id = person.pk
            self.sign_in = SignIn(person.pk, session.session_key, person.password)


def _read_command(text: str | None) -> dict[str, Any]:
    try:
        command = json.loads(text or "")
    except (ValueError, RecursionError):
        command = None
    if not isinstance(command, dict):
        raise Invalid(_("A message must be a JSON object, sent as text."))
    return command
