"""Where a request or a socket really comes from."""

import ipaddress
from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port, validate_host

_Scope = Mapping[str, Any]


def client_address(request: HttpRequest) -> str:
    """The address by which a request's limits are counted."""
    return _address(request.META.get("REMOTE_ADDR", ""), request.headers.get("X-Forwarded-For", ""))


def scope_address(scope: _Scope) -> str:
    """The address by which a socket's limits are counted."""
    peer = scope["client"][0] if scope.get("client") else ""
    return _address(peer, _header(scope, b"x-forwarded-for"))


def origin_allowed(scope: _Scope) -> bool:
    """Whether a page of this very site opened the socket: the same scheme, host and port."""
    origin, host = _header(scope, b"origin").lower(), _header(scope, b"host").lower()
    if settings.PUBLIC_URL and origin == settings.PUBLIC_URL:
        return True
    if settings.PUBLIC_URL.startswith("https:"):
        return False
    name, _port = split_domain_port(host)
    return origin == f"http://{host}" and validate_host(name, settings.ALLOWED_HOSTS)


def _address(peer: str, forwarded: str) -> str:
    # Each proxy appends the address it saw. Whatever stands further left, the client wrote.
    hops = [*filter(None, map(str.strip, forwarded.split(","))), peer]
    try:
        address = ipaddress.ip_address(hops[-1 - settings.PROXIES])
    except (IndexError, ValueError):
        return peer
    if isinstance(address, ipaddress.IPv4Address):
        return str(address)
    # One household holds a whole IPv6 /64, and may pick a new address in it at will.
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))


def _header(scope: _Scope, name: bytes) -> str:
    values = (value for key, value in scope.get("headers", ()) if key == name)
    return b",".join(values).decode("latin-1")
