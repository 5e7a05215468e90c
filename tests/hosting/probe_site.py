"""Settings for a site with a few routes that provoke the server: slow, failing and talkative."""

import asyncio
import ctypes
import json
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.conf import settings

from icehouse.settings import *  # noqa: F403

ASGI_APPLICATION = f"{__name__}.application"


async def application(scope, receive, send):
    if scope["type"] == "websocket":
        await _socket(scope["path"], receive, send)
        return
    size, more = 0, True
    while more:
        message = await receive()
        size, more = size + len(message["body"]), message["more_body"]
    if scope["path"] == "/slow":
        print("slow request begun", flush=True)
        await asyncio.sleep(1)
    if scope["path"] == "/heaps":
        _log_heaps()
    if scope["path"].startswith(("/join/", "/device/")):
        raise RuntimeError(f"failed at {scope['path']}")
    body = json.dumps({"size": size, "root_path": scope["root_path"]}).encode()
    await send({"type": "http.response.start", "status": 200})
    await send({"type": "http.response.body", "body": body[:1], "more_body": True})
    await send({"type": "http.response.body", "body": body[1:]})


def _log_heaps():
    """After eight threads have run at once. Left alone, glibc gives each a heap."""
    together = Barrier(8)
    with ThreadPoolExecutor(8) as threads:
        threads.map(lambda _: (bytearray(10_000), together.wait()), range(8))
    ctypes.CDLL(None).malloc_stats()


async def _socket(path, receive, send):
    await receive()
    await send({"type": "websocket.accept"})
    for _ in range({"/large": 1, "/talkative": 1000}.get(path, 0)):
        await send({"type": "websocket.send", "text": "x" * 64_000})
        await asyncio.sleep(0)
    if path == "/burst":
        for letter in "abcdef":  # More than one write takes, so some of each must wait its turn.
            await send({"type": "websocket.send", "text": letter * 150_000})
    if path == "/busy":
        await send({"type": "websocket.send", "text": "early"})
        while not (settings.DATA_DIR / "heard").exists():
            time.sleep(0.01)  # The event loop stands still.
    if path == "/kept":
        protocol = send.args[0]
        kept = [*map(type, protocol.transport.producer.requests), *vars(protocol).items()]
        await send({"type": "websocket.send", "text": repr(kept)})
    if path == "/closing":
        await send({"type": "websocket.close"})
        await send({"type": "websocket.send", "text": "late"})
    if path == "/deaf":
        await asyncio.sleep(60)
    while (message := await receive())["type"] == "websocket.receive":
        await send({"type": "websocket.send", "text": message["text"]})
    print(f"{path} ended", flush=True)
