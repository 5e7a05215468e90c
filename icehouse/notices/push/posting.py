"""Handing one message to a browser's push service."""

import re
import time
from datetime import timedelta
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

from django.utils.http import parse_http_date_safe

from icehouse.jobs.kinds import JobFailed
from icehouse.notices.models import Subscription

_LONGEST_WAIT_SECONDS = 24 * 60 * 60


async def post(
    subscription: Subscription, content: bytes, headers: dict[str, str], seconds: float
) -> tuple[int, timedelta]:
    """The answer's status, and how long the service asks to be left alone. Raises `JobFailed`."""
    # These are large, and a site that pushes nothing should not load them.
    import aiohttp
    from pywebpush import WebPusher

    endpoint = subscription.endpoint
    body = WebPusher({"endpoint": endpoint, "keys": subscription.keys}).encode(content)
    proxy = _proxy_for(endpoint)
    service = "The push service, or the proxy," if proxy else "The push service"
    try:
        async with aiohttp.request(
            "POST",
            endpoint,
            data=body["body"],
            headers=headers,
            proxy=proxy,
            allow_redirects=False,
            timeout=aiohttp.ClientTimeout(seconds),
        ) as response:
            return response.status, _retry_after(response.headers.get("Retry-After", ""))
    except TimeoutError:
        raise JobFailed(f"{service} did not answer in time.") from None
    except aiohttp.ClientError as error:  # Its own text would quote the endpoint.
        raise JobFailed(f"{service} cannot be reached: {type(error).__name__}.") from None


def _proxy_for(endpoint: str) -> str | None:
    """By HTTPS_PROXY and NO_PROXY. aiohttp's `trust_env` would also add the logins of ~/.netrc."""
    url = urlsplit(endpoint)
    if not (proxy := getproxies().get(url.scheme)) or proxy_bypass(url.netloc):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


def _retry_after(header: str) -> timedelta:
    """It holds seconds or a date."""
    if re.fullmatch(r"[0-9]+", header):
        seconds = float(header)
    else:
        seconds = (parse_http_date_safe(header) or 0) - time.time()
    return timedelta(seconds=min(max(seconds, 0), _LONGEST_WAIT_SECONDS))
