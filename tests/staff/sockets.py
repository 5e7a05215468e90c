"""The staff's socket, within the tests' own process."""

from contextlib import asynccontextmanager

from channels.testing import WebsocketCommunicator

from icehouse.asgi import application
from icehouse.live.hub import hub
from tests.staff.admins import LIST


@asynccontextmanager
async def following(table_id, client, origin="http://localhost"):
    """A socket with a client's cookies, or `None` if the handshake is refused."""
    cookies = "; ".join(f"{name}={cookie.value}" for name, cookie in client.cookies.items())
    headers = {"host": "localhost", "origin": origin, "cookie": cookies}
    socket = WebsocketCommunicator(
        application,
        f"{LIST}{table_id}/socket/",
        [(name.encode(), value.encode()) for name, value in headers.items()],
    )
    try:
        connected, _ = await socket.connect(10)
        yield socket if connected else None
    finally:
        await socket.disconnect()
        hub.stop()
