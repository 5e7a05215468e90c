"""Daphne, with the bounds of `connections`, work in the background and a graceful stop.

Daphne documents only its command line, so each method that this overrides is an internal.
"""

import asyncio
import errno
import os
import threading
import time
from collections.abc import Callable, Coroutine
from typing import Any

import daphne.server  # First of all: it sets up the reactor that Twisted runs on.
from daphne.endpoints import build_endpoint_description_strings
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from twisted.internet.defer import Deferred

from icehouse.hosting.connections import BoundedChannel, BoundedSocket, open_channels
from icehouse.hosting.logs import log_access

_GRACE_SECONDS = 5
_GOING_AWAY = 1001


class Server(daphne.server.Server):
    """Serves `application`. `beside(port)` runs from when it listens until it stops."""

    def __init__(
        self,
        application: Any,
        host: str,
        port: int,
        beside: Callable[[int], Coroutine[Any, Any, None]],
    ) -> None:
        [endpoint] = build_endpoint_description_strings(host=host, port=port)
        super().__init__(
            application,
            endpoints=[f"{endpoint}:backlog=2048"],  # After a restart, everyone is back at once.
            action_logger=log_access if settings.ACCESS_LOG else None,
            request_buffer_size=64 * 1024,
            ping_interval=10,  # With these two, a tab that dies is soon shown as away.
            ping_timeout=10,
            websocket_timeout=-1,  # Daphne would close every socket after a day.
            websocket_max_message_size=settings.SOCKET_MESSAGE_BYTES,
            websocket_max_frame_size=settings.SOCKET_MESSAGE_BYTES,
            ready_callable=self._prepare,
        )
        self._host, self._port, self._beside = host, port, beside
        self._failure: BaseException | None = None

    def serve(self) -> None:
        """Run until SIGTERM or Ctrl+C."""
        self.run()
        if self._failure:
            raise self._failure
        # Python waits for every thread, and that of a request which overran waits for the loop.
        last_resort = threading.Timer(_GRACE_SECONDS, os._exit, [0])
        last_resort.daemon = True
        last_resort.start()

    def listen_success(self, port: Any) -> None:
        self._listener = port

    def listen_error(self, failure: Any) -> None:
        error = getattr(failure.value, "socketError", failure.value)
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            reason = f"Port {self._port} is taken. Stop what uses it, or pick another with --port."
        else:
            cause = getattr(error, "strerror", error)
            reason = f"Cannot listen on {self._host}, port {self._port}: {cause}."
        self._fail(ImproperlyConfigured(reason))

    def _prepare(self) -> None:
        # Daphne builds its factories inside `run`, and has no setting for their classes.
        self.ws_factory.protocol = BoundedSocket
        self.ws_factory.setProtocolOptions(
            failByDrop=False,  # Say why a socket is closed.
            allowNullOrigin=True,  # For a sandboxed embed. A page's socket checks its own origin.
        )
        BoundedSocket.take_options(self.ws_factory)
        self.http_factory.protocol = BoundedChannel
        port = self._listener.getHost().port
        self._background = asyncio.ensure_future(self._beside(port))
        self._background.add_done_callback(self._background_ended)

    def _background_ended(self, task: asyncio.Task[None]) -> None:
        if not task.cancelled() and (error := task.exception()):
            self._fail(error)

    def _fail(self, error: BaseException) -> None:
        self._failure = error
        self.stop()

    def kill_all_applications(self) -> Deferred[None]:
        """Stop gracefully. Daphne's own method would cut off requests in mid-flight."""
        return Deferred.fromFuture(asyncio.ensure_future(self._wind_down()))

    async def _wind_down(self) -> None:
        self._listener.stopListening()
        # A proxy would go on sending requests down the connections that it already has.
        for channel in list(open_channels):
            channel.retire()
        self._background.cancel()
        deadline = time.monotonic() + _GRACE_SECONDS
        while (tasks := self._close_sockets()) and time.monotonic() < deadline:
            await asyncio.wait(tasks, timeout=0.1)
        for task in tasks:
            task.cancel()
        if tasks:
            await asyncio.wait(tasks, timeout=1)
        await asyncio.sleep(0.05)  # The last answers are written when the loop next turns.

    def _close_sockets(self) -> set[asyncio.Task[Any]]:
        """Tell the open sockets that the server is going away. Returns the unfinished work."""
        tasks = {self._background}
        for connection, details in self.connections.items():
            if isinstance(connection, BoundedSocket) and connection.state == connection.STATE_OPEN:
                connection.sendCloseFrame(code=_GOING_AWAY)  # `sendClose` refuses this code.
            if "application_instance" in details:
                tasks.add(details["application_instance"])
        return {task for task in tasks if not task.done()}
