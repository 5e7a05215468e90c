"""Whether a page's socket opens, without which nothing is live."""

import asyncio
import json
import ssl
from http import HTTPStatus
from typing import Any

import aiohttp

from icehouse.hosting.doctor.fetching import TIMEOUT
from icehouse.hosting.doctor.findings import Fault, Finding, ok

_UPGRADE = (
    "Have the proxy pass on WebSocket upgrades (nginx: proxy_http_version 1.1, and the headers "
    "Upgrade and Connection, as in deploy/nginx.conf)."
)


def check(url: str, *, is_invited: bool) -> Finding:
    greeting = _greeting(url, "")
    if is_invited and greeting.get("code") == HTTPStatus.UNAUTHORIZED:
        return ok("/live opens, and turns strangers away.")
    if not greeting.get("whole"):
        raise Fault(
            f"/live opens, but says {greeting.get('error', greeting)!r}. See the site's log."
        )
    if _greeting(url, "?table=none").get("whole"):
        raise Fault("/live is not told its table. Have the proxy keep the query of a WebSocket.")
    return ok("/live opens and answers.")


def _greeting(url: str, query: str) -> dict[str, Any]:
    try:
        return asyncio.run(asyncio.wait_for(_first_message(url, query), TIMEOUT))
    except aiohttp.WSServerHandshakeError as error:
        is_origin = error.status == HTTPStatus.FORBIDDEN
        mend = "Have the proxy allow WebSockets, and pass on Origin." if is_origin else _UPGRADE
        raise Fault(f"/live answers {error.status}, and opens no socket. {mend}") from None
    except (aiohttp.ClientError, OSError, TypeError, ValueError):
        raise Fault(f"/live is cut off, or stays silent. {_UPGRADE}") from None


async def _first_message(url: str, query: str) -> dict[str, Any]:
    async with (
        aiohttp.ClientSession() as session,
        session.ws_connect(
            f"{url}/live{query}", origin=url, ssl=ssl.create_default_context()
        ) as socket,
    ):
        return dict(json.loads(await socket.receive_str()))
