"""The site reads every request as UTF-8, whatever charset the request claims."""

import re
from typing import Any

_BOUNDARY = re.compile(rb'; *boundary=(?:"[^"]*"|[^;]*)', re.IGNORECASE)


def as_utf8(pages: Any) -> Any:
    """Django would take any of Python's codecs, and fails on most, even in its error pages."""

    async def application(scope: Any, receive: Any, send: Any) -> None:
        headers = [
            (name, _without_charset(value) if name == b"content-type" else value)
            for name, value in scope["headers"]
        ]
        await pages({**scope, "headers": headers}, receive, send)

    return application


def _without_charset(content_type: bytes) -> bytes:
    boundary = _BOUNDARY.search(content_type)
    return content_type.partition(b";")[0] + (boundary[0] if boundary else b"")
