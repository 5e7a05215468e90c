"""A page's socket and its panels, within the tests' own process."""

import json
import re
from contextlib import asynccontextmanager

from channels.db import database_sync_to_async as db
from channels.testing import WebsocketCommunicator

from icehouse.asgi import application
from icehouse.live.hub import hub
from icehouse.live.panels import Reader
from icehouse.routing import PANELS

PATIENCE = 20
ORIGIN = "http://localhost"


def panels_of(page):
    return re.findall(r'data-panel="([^"]*)"', page)


def draw(name, person_id=None):
    """What a page that began to follow this panel now would be sent."""
    kind, _, key = name.partition(":")
    return dict(PANELS[kind].find(key, Reader(person_id, ORIGIN)).draw().content)


def updated(content, news):
    """A panel's content once this news has come, as a page's script puts it together."""
    content = dict(content)
    for key, value in news.items():
        if isinstance(value, dict) and "patch" in value:
            old = content[key].split("\n")
            parts = (p if isinstance(p, str) else "\n".join(old[slice(*p)]) for p in value["patch"])
            content[key] = "\n".join(parts)
        else:
            content[key] = value
    return content


class Tab(WebsocketCommunicator):
    def __init__(self, client=None, table="", origin=ORIGIN, language="en", path="/live"):
        jar = client.cookies.items() if client else ()
        cookies = "; ".join(f"{name}={cookie.value}" for name, cookie in jar)
        headers = {"host": "localhost", "origin": origin, "cookie": cookies}
        super().__init__(
            application,
            f"{path}?table={table}&language={language}",
            [(name.encode(), value.encode()) for name, value in headers.items()],
        )
        self.client = client

    async def follow(self, *names):
        await self.send_json_to({"follow": names})
        return self

    async def answers(self, *commands):
        """Send commands, and return every answer and error that they bring."""
        for command in commands:
            await self.send_json_to(command)
        await self.send_to("ping")
        heard = []
        while (text := await self.receive_from(PATIENCE)) != "pong":
            heard.append(json.loads(text))
        return [message for message in heard if message.keys() & {"answer", "error"}]

    async def next_with(self, *path):
        """The next message that has something at this path of keys, and that something."""
        while True:
            found = json.loads(await self.receive_from(PATIENCE))
            for key in path:
                found = found.get(key) if isinstance(found, dict) else None
            if found is not None:
                return found


@asynccontextmanager
async def tabs():
    """Gives a function that opens a `Tab`, and closes them all at the end."""
    opened = []

    async def open_tab(*arguments, **options):
        opened.append(tab := Tab(*arguments, **options))
        tab.accepted, _ = await tab.connect(PATIENCE)
        return tab

    try:
        yield open_tab
    finally:
        for tab in opened:
            await tab.disconnect(timeout=PATIENCE)
        hub.stop()
        await db(lambda: None)()  # Whatever the hub had asked of the database is now done.
