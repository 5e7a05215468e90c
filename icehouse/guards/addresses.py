"""Where a request or a socket really comes from."""

import logging
from collections.abc import Mapping
from functools import cache
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port, validate_host

logger = logging.getLogger(__name__)

_Scope = Mapping[str, Any]


def client_address(request: HttpRequest) -> str:
    """The address by which a request's limits are counted."""
    return _address(request.META.get("REMOTE_ADDR", ""), request.headers.get("X-Forwarded-For", ""))


def scope_address(scope: _Scope) -> str:
    """The address by which a socket's limits are counted."""
    peer = scope["client"][0] if scope.get("client") else ""
    return _address(peer, scope_header(scope, b"x-forwarded-for"))


def origin_allowed(scope: _Scope) -> bool:
    """Whether a page of this very site opened the socket: the same scheme, host and port."""
    origin, host = scope_header(scope, b"origin").lower(), scope_header(scope, b"host").lower()
    if settings.PUBLIC_URL and origin == settings.PUBLIC_URL:
        return True
    if settings.PUBLIC_URL.startswith("https:"):
        return False
    name, _port = split_domain_port(host)
    return origin == f"http://{host}" and validate_host(name, settings.ALLOWED_HOSTS)


def hops(forwarded: str) -> list[str]:
    """The addresses in X-Forwarded-For."""
    return [*filter(None, map(str.strip, forwarded.split(",")))]


def named_by_proxy(peer: str, forwarded: str) -> IPv4Address | IPv6Address | None:
    """The visitor's address in X-Forwarded-For, if that is to be believed."""
    # Each proxy appends the address it saw. Whatever stands further left, the client wrote.
    named = hops(forwarded)
    if not 0 < settings.PROXIES <= len(named):
        return None
    is_local = is_loopback(peer) or not peer  # A Unix socket has no address.
    if settings.PROXY_MUST_BE_LOCAL and not is_local:
        _warn_once_of_a_stranger()
        return None
    return _parse(named[-settings.PROXIES])


def is_loopback(text: str) -> bool:
    return bool((address := _parse(text)) and address.is_loopback)


def _address(peer: str, forwarded: str) -> str:
    address = named_by_proxy(peer, forwarded) or _parse(peer)
    if isinstance(address, IPv6Address):
        # One household holds a whole IPv6 /64, and may pick a new address in it at will.
        return str(IPv6Network((int(address), 64), strict=False))
    return str(address or peer)


def _parse(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


@cache
def _warn_once_of_a_stranger() -> None:
    logger.warning(
        "Ignored X-Forwarded-For from a peer that is not on loopback. If your proxy runs on "
        "another machine or in a container, set ICEHOUSE_PROXIES=1, or all visitors share its "
        "limits."
    )


def scope_header(scope: _Scope, name: bytes) -> str:
    values = (value for key, value in scope.get("headers", ()) if key == name)
    return b",".join(values).decode("latin-1")
