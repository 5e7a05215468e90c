"""What every socket shares: limits, commands and refusals."""

import json
import logging
from collections import Counter
from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import parse_qsl

from asgiref.sync import sync_to_async
from channels.db import database_sync_to_async
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import Error as DatabaseError
from django.utils import translation
from django.utils.translation import gettext as _

from icehouse.guards import limits
from icehouse.guards.addresses import scope_address, scope_header
from icehouse.lib.refusals import (
    Forbidden,
    Invalid,
    NoDatabase,
    OverLimit,
    Refusal,
    Unidentified,
)
from icehouse.live.command_queue import command_queue
from icehouse.people import admission
from icehouse.people.sessions import SignIn

#: A socket that is rejected is closed with this plus the refusal's HTTP status.
CLOSE_CODE_BASE = 4000

_log = logging.getLogger(__name__)
_open_by_address: Counter[str] = Counter()


class Socket(AsyncWebsocketConsumer):
    """A subclass says who is there, and what they follow."""

    person_id: int | None = None
    sign_in: SignIn | None = None
    _has_entered = False

    def read_language(self) -> str:
        """The language that this socket is to be answered in."""
        return settings.LANGUAGE_CODE

    async def identify(self) -> None:
        """Set who is listening, or raise a `Refusal`."""

    async def enter(self) -> None:
        """Begin to follow something, or raise a `Refusal`."""
        raise NotImplementedError

    def leave(self) -> None:
        """Stop following it. It may be called twice, or without `enter`."""
        raise NotImplementedError

    def pong(self, text: str | None) -> str | None:
        """The answer to a message that only asks whether the socket is alive."""
        return "pong" if text == "ping" else None

    def note(self, command: dict[str, Any]) -> bool:
        """Take a message that needs no database and no answer. Returns whether it was one."""
        return False

    def handle(self, command: dict[str, Any]) -> None:
        """Carry out a message, in the database's thread, or raise a `Refusal`."""
        raise Forbidden(_("This socket takes no commands."))

    def answer_to(self, command: dict[str, Any]) -> dict[str, str]:
        """What marks a message as this command's one answer. Without it, success is silent."""
        return {}

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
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
            self.leave()
            _open_by_address[self._address] -= 1
            if not _open_by_address[self._address]:
                del _open_by_address[self._address]

    async def connect(self) -> None:
        # Accepted first, because a browser is told nothing about a refused handshake.
        await self.accept()
        try:
            await self._check_limits()
            await self.identify()
            await self._check_admission()
            await self.enter()
            self._has_entered = True
        except (Refusal, DatabaseError) as error:
            await self.reject(error)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self._has_entered:
            return
        command = _read_command(text_data)
        try:
            limits.COMMANDS.spend(self.person_id or id(self))
            if pong := self.pong(text_data):
                await self.deliver(pong)
                return
            if command is None:
                raise Invalid(_("A message must be a JSON object, sent as text."))
            if self.note(command):
                return
            await command_queue.carry_out(partial(self.handle, command), self.language)
        except Exception as error:
            if await self._refuse(error, self.answer_to(command or {})) == Unidentified.status:
                await self.dismiss()
        else:
            if answer := self.answer_to(command):
                await self.deliver(json.dumps(answer))

    def header(self, name: bytes) -> str:
        """A header of the handshake, or the empty string."""
        return scope_header(self.scope, name)

    def parameter(self, name: str, default: str = "") -> str:
        """A parameter of the socket's address."""
        query: str = self.scope["query_string"].decode("latin-1")
        return dict(parse_qsl(query)).get(name, default)

    async def deliver(self, message: str) -> None:
        event: Any = {"type": "websocket.send", "text": message}
        await self.base_send(event)  # Two calls fewer than `send`, for each of a crowd.

    async def dismiss(self) -> None:
        """Close a socket whose sign-in has lapsed. It comes back as whoever it now is."""
        await self._close_with(Unidentified.status)

    async def reject(self, error: Exception) -> None:
        """Say why, and close."""
        await self._close_with(await self._refuse(error))

    async def _close_with(self, status: int) -> None:
        self._has_entered = False
        self.leave()
        await self.close(CLOSE_CODE_BASE + status)

    async def _check_limits(self) -> None:
        if not settings.RATE_LIMITS:
            return
        if _open_by_address[self._address] > limits.SOCKETS_PER_ADDRESS:
            raise OverLimit(_("Too many tables are open from your network. Close some tabs."))
        await sync_to_async(limits.SOCKET_OPENS.spend, thread_sensitive=False)(self._address)

    async def _check_admission(self) -> None:
        """The gate of an invited site. Whoever passes has a `sign_in`, which an expulsion ends."""
        if not settings.IS_INVITED:
            return
        if not self.sign_in:
            raise admission.not_admitted()
        if await database_sync_to_async(admission.shut_out)([self.sign_in.person_id]):
            raise admission.expelled()

    async def _refuse(self, error: Exception, answer: dict[str, str] | None = None) -> int:
        refused = refusal_message(error)
        await self.deliver(json.dumps({**(answer or {}), **refused}))
        return int(refused["code"])


class _Fault(Refusal):
    status = 500


def refusal_message(error: Exception) -> dict[str, Any]:
    refusal = _as_refusal(error)
    return {"error": str(refusal), "code": refusal.status}


def _as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, DatabaseError):
        return NoDatabase(error)
    _log.error("A socket failed", exc_info=error)
    return _Fault(_("Something went wrong on the site, and that was not done."))


def _read_command(text: str | None) -> dict[str, Any] | None:
    try:
        command = json.loads(text or "")
    except (ValueError, RecursionError):
        return None
    return command if isinstance(command, dict) else None
