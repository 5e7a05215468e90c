"""The address at which other people can open this site."""

import ipaddress
from enum import StrEnum, auto
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

#: Those set aside for private networks, and those that routers and offices use unasked.
_PRIVATE_DOMAINS = (
    *(".local", ".home.arpa", ".internal"),
    *(".lan", ".home", ".corp", ".intranet", ".localdomain", ".fritz.box"),
)

_shared_url = ""


class Reach(StrEnum):
    COMPUTER = auto()
    NETWORK = auto()
    INTERNET = auto()


def site_url(request: HttpRequest) -> str:
    """The start of any link that is meant for someone else, with no slash at its end."""
    return shared_url(f"{request.scheme}://{request.get_host()}")


def shared_url(origin: str) -> str:
    """The same, for someone who has reached the site at `origin`."""
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL
    return _shared_url if _shared_url and reach(origin) is Reach.COMPUTER else origin


def reach(url: str) -> Reach:
    """From where this address can be opened, as far as its spelling tells."""
    host = (urlsplit(url).hostname or "").rstrip(".")
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        if f".{host}".endswith(".localhost"):
            return Reach.COMPUTER
        is_private = "." not in host or host.endswith(_PRIVATE_DOMAINS)
        return Reach.NETWORK if is_private else Reach.INTERNET
    if address.is_loopback or address.is_unspecified:
        return Reach.COMPUTER
    return Reach.INTERNET if address.is_global else Reach.NETWORK


def share_as(url: str) -> None:
    """Name the address that links carry when their maker is at the server's own computer."""
    global _shared_url
    _shared_url = url
