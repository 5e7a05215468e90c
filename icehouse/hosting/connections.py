"""Bounds on one connection. Left alone, Daphne stores whatever is sent to it, or by it.

This leans on internals of Daphne, Twisted and Autobahn: see tests/hosting/test_connections.py.
"""

import json
from functools import lru_cache, partial
from http import HTTPStatus
from typing import Any
from weakref import WeakSet

from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _
from twisted.web.http import HTTPChannel

from icehouse.lib.i18n import preferred_language

_LINGER_SECONDS = 10
_UNREAD_MESSAGES = 1000

open_channels: WeakSet["BoundedChannel"] = WeakSet()


class BoundedChannel(HTTPChannel):
    """A connection that carries requests, until it is retired."""

    # Well past the site's limit, so that a refusal can be in the language that the headers ask for.
    MAX_LENGTH = 2**20
    totalHeadersSize = 2 * MAX_LENGTH
    _is_retired = False

    def connectionMade(self) -> None:
        super().connectionMade()  # type: ignore[no-untyped-call]
        # Not on the class, where Daphne would override it. Forms are Django's to parse.
        requests: Any = partial(BoundedRequest, parsePOSTFormSubmission=False)
        self.requestFactory = requests
        open_channels.add(self)

    def retire(self) -> None:
        """Close it now, or else after the request in hand."""
        self._is_retired, self.persistent = True, False
        if not self.requests:
            self.loseConnection()  # type: ignore[no-untyped-call]

    def checkPersistence(self, request: Any, version: bytes) -> bool:
        wanted = super().checkPersistence(request, version)  # type: ignore[no-untyped-call]
        return bool(wanted) and not self._is_retired

    def lineLengthExceeded(self, line: bytes) -> None:
        # Twisted would hang up in silence, which a proxy takes for a dead server.
        transport: Any = self.transport
        transport.write(_refusal(HTTPStatus.REQUEST_URI_TOO_LONG, line.partition(b" ")[2]))
        self.loseConnection()  # type: ignore[no-untyped-call]


class BoundedRequest(WebRequest):
    """Refuses a request past the limits as soon as that is known, and stores none of its body."""

    _received = 0
    _refused = False

    def gotLength(self, length: int | None) -> None:
        super().gotLength(0)  # In memory, since it is bounded.
        if length and length > settings.REQUEST_BODY_BYTES:
            self.requestHeaders.removeHeader(b"Expect")
            self._refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        elif len(self.channel._path) > settings.REQUEST_HEAD_BYTES:
            self._refuse(HTTPStatus.REQUEST_URI_TOO_LONG)
        elif self._header_bytes() > settings.REQUEST_HEAD_BYTES:
            self._refuse(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE)

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        if not self._refused and self._received > settings.REQUEST_BODY_BYTES:
            self._refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        if not self._refused:
            super().handleContentChunk(data)

    def requestReceived(self, command: bytes, path: bytes, version: bytes) -> None:
        if self._refused:
            self.channel.loseConnection()
            return
        # Daphne would let any client choose the start of the links in a page.
        self.requestHeaders.removeHeader(b"Daphne-Root-Path")
        super().requestReceived(command, path, version)
        if self.transport is None and self.channel:
            # It has become a socket, and the channel would keep it for as long as that is open.
            open_channels.discard(self.channel)
            self.channel.requests.clear()

    def handle_reply(self, message: dict[str, Any]) -> None:
        # Daphne would send all parts of the body but the first, and so spoil the next answer.
        super().handle_reply(message | {"body": b""} if self.method == b"HEAD" else message)

    def _header_bytes(self) -> int:
        headers = self.requestHeaders.getAllRawHeaders()
        return sum(len(name) + len(value) for name, values in headers for value in values)

    def _refuse(self, status: HTTPStatus) -> None:
        self._refused = True
        accepted = (self.getHeader(b"Accept-Language") or b"").decode("latin-1")
        chosen = (self.getCookie(settings.LANGUAGE_COOKIE_NAME.encode()) or b"").decode("latin-1")
        transport = self.channel.transport
        with translation.override(preferred_language(accepted, chosen)):
            transport.write(_refusal(status, self.channel._path))
        # A browser reads no answer until it has sent everything, so hanging up must wait.
        self.channel.callLater(_LINGER_SECONDS, transport.abortConnection)


class BoundedSocket(WebSocketProtocol):
    """Drops a client that stops reading, or that writes far faster than it can be answered."""

    @classmethod
    def take_options(cls, factory: Any) -> None:
        """Autobahn would copy each to every socket, which doubles the size of its dictionary."""
        for name in cls.CONFIG_ATTRS:
            if not callable(option := getattr(factory, name)):
                setattr(cls, name, option)

    def onOpen(self) -> None:
        super().onOpen()
        # The handshake is done with, and these copies of it would last as long as the socket.
        self.http_request_data = self.http_response_data = self.application_deferred = None
        self.http_headers.clear()

    def sendData(self, data: bytes, *args: Any, **kwargs: Any) -> None:
        # Twisted has no public measure of what it has yet to write.
        transport = self.transport
        unsent = len(transport.dataBuffer) - transport.offset + transport._tempDataLen
        if unsent > settings.SOCKET_BACKLOG_BYTES:
            self._drop()
        elif unsent or not transport.connected:
            transport.write(data)
        else:
            # Twisted would first ask the system whether it may write, which triples the cost.
            sent = transport.writeSomeData(data)
            transport.write(data[sent:] if isinstance(sent, int) else data)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        if self.application_queue.qsize() >= _UNREAD_MESSAGES:
            self._drop()
        else:
            super().onMessage(payload, isBinary)

    def handle_reply(self, message: dict[str, Any]) -> None:
        if self.state == self.STATE_OPEN and (text := message.get("text")):
            # Unlike `sendMessage`, this does not hold our boards to the limit meant for clients.
            self.sendPreparedMessage(_framed(self.factory, text))
        # Autobahn raises on a send to a socket that is closing, which no consumer can foresee.
        elif self.state in (self.STATE_CONNECTING, self.STATE_OPEN):
            super().handle_reply(message)

    def _drop(self) -> None:
        self.dropConnection(abort=True)


@lru_cache(maxsize=1)
def _framed(factory: Any, text: str) -> Any:
    """A message as a frame. It is cached, since a whole audience is sent the same one."""
    return factory.prepareMessage(text.encode())


def _refusal(status: HTTPStatus, path: bytes) -> bytes:
    """A whole answer to a request that is too large for Django to be shown it."""
    size = settings.REQUEST_HEAD_BYTES // 2**10
    if status == HTTPStatus.REQUEST_URI_TOO_LONG:
        words = _("That address is too long. This site takes at most %(size)d kB.")
    elif status == HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE:
        words = _("The request’s headers exceed %(size)d kB. Too many cookies can cause this.")
    else:
        words = _("That is too large. This site takes at most %(size)d MB at a time.")
        size = settings.REQUEST_BODY_BYTES // 2**20
    kind, body = "text/plain; charset=utf-8", words % {"size": size}
    if path.startswith(b"/api/"):
        kind, body = "application/json", json.dumps({"error": body})
    return (
        f"HTTP/1.1 {status.value} {status.phrase}\r\nContent-Type: {kind}\r\n"
        f"Content-Length: {len(body.encode())}\r\nConnection: close\r\n\r\n{body}"
    ).encode()
