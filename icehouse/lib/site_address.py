"""The address at which other people can open this site."""

import ipaddress
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

_shared_url = ""


def site_url(request: HttpRequest) -> str:
    """The start of any link that is meant for someone else, with no slash at its end."""
    return shared_url(f"{request.scheme}://{request.get_host()}")


def shared_url(origin: str) -> str:
    """The same, for someone who has reached the site at `origin`."""
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL
    return _shared_url if _shared_url and is_local_only(origin) else origin


def is_local_only(url: str) -> bool:
    """Whether only the computer that runs the site can open this address."""
    host = (urlsplit(url).hostname or "").rstrip(".")
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def share_as(url: str) -> None:
    """Name the address that links carry when their maker is at the server's own computer."""
    global _shared_url
    _shared_url = url
