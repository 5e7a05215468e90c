"""Bounds on one connection. Left alone, Daphne stores whatever is sent to it, or by it."""

import json
from typing import Any

from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _
from twisted.web.http import HTTPChannel

from icehouse.lib.i18n import preferred_language

_LINGER_SECONDS = 10
_UNREAD_MESSAGES = 1000


class BoundedChannel(HTTPChannel):
    """A connection that carries requests, until it is retired."""

    _is_retired = False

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
        self._respondToBadRequestAndDisconnect()  # type: ignore[no-untyped-call]


class BoundedRequest(WebRequest):
    """Refuses a body past the limit as soon as that is known, and stores none of it."""

    _received = 0
    _refused = False

    def gotLength(self, length: int | None) -> None:
        super().gotLength(0)  # In memory, since it is bounded.
        if length and length > settings.REQUEST_BODY_BYTES:
            self.requestHeaders.removeHeader(b"Expect")
            self._refuse()

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        if not self._refused and self._received > settings.REQUEST_BODY_BYTES:
            self._refuse()
        if not self._refused:
            super().handleContentChunk(data)

    def requestReceived(self, command: bytes, path: bytes, version: bytes) -> None:
        if self._refused:
            self.channel.loseConnection()
            return
        self._parsePOSTFormSubmission = False  # Django parses forms, and Twisted need not.
        # Daphne would let any client choose the start of the links in a page.
        self.requestHeaders.removeHeader(b"Daphne-Root-Path")
        super().requestReceived(command, path, version)

    def handle_reply(self, message: dict[str, Any]) -> None:
        # Daphne would send the body, to be read as the start of the connection's next answer.
        super().handle_reply(message | {"body": b""} if self.method == b"HEAD" else message)

    def _refuse(self) -> None:
        self._refused = True
        kind, body = "text/plain; charset=utf-8", self._too_large()
        if self.channel._path.startswith(b"/api/"):
            kind, body = "application/json", json.dumps({"error": body})
        head = (
            f"HTTP/1.1 413 Content Too Large\r\nContent-Type: {kind}\r\n"
            f"Content-Length: {len(body.encode())}\r\nConnection: close\r\n\r\n"
        )
        transport = self.channel.transport
        transport.write((head + body).encode())
        # A browser reads no answer until it has sent everything, so hanging up must wait.
        self.channel.callLater(_LINGER_SECONDS, transport.abortConnection)

    def _too_large(self) -> str:
        accepted = (self.getHeader(b"Accept-Language") or b"").decode("latin-1")
        chosen = (self.getCookie(settings.LANGUAGE_COOKIE_NAME.encode()) or b"").decode("latin-1")
        with translation.override(preferred_language(accepted, chosen)):
            return _("That is too large. This site takes at most %(size)d MB at a time.") % {
                "size": settings.REQUEST_BODY_BYTES // 2**20
            }


class BoundedSocket(WebSocketProtocol):
    """Drops a client that stops reading, or that writes far faster than it can be answered."""

    def sendMessage(self, *args: Any, **kwargs: Any) -> None:
        # The limit is meant for what clients send, but Autobahn would hold our boards to it too.
        self.maxMessagePayloadSize = 0
        try:
            super().sendMessage(*args, **kwargs)
        finally:
            self.maxMessagePayloadSize = settings.SOCKET_MESSAGE_BYTES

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
        # Autobahn raises on a send to a socket that is closing, which no consumer can foresee.
        if self.state in (self.STATE_CONNECTING, self.STATE_OPEN):
            super().handle_reply(message)

    def _drop(self) -> None:
        self.dropConnection(abort=True)
