"""Where the site may post. An endpoint is an address that a stranger has given it."""

import re

from django.conf import settings

_BROWSER_MAKERS = re.compile(
    r"https://(fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|([a-z0-9-]+\.)+(push\.apple\.com|notify\.windows\.com))"
)
# So narrow that no two readers of an address could disagree about its host.
_ENDPOINT = re.compile(r"(https?://[a-z0-9.-]+(?::[0-9]{1,5})?)(?:/[!-\[\]-~]*)?")


def allowed_origin(endpoint: str) -> str | None:
    """The endpoint's scheme, host and port, if the site may post there."""
    if not (parts := _ENDPOINT.fullmatch(endpoint)):
        return None
    origin = parts[1].removesuffix(":443") if endpoint.startswith("https:") else parts[1]
    listed = {host if "://" in host else f"https://{host}" for host in settings.PUSH_HOSTS}
    is_listed = origin in {host.lower().rstrip("/") for host in listed}
    return origin if is_listed or _BROWSER_MAKERS.fullmatch(origin) else None
