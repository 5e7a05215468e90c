"""What the running site tells `icehouse doctor` of a request, and the secret that it asks for."""

from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from icehouse.guards.addresses import client_address, hops, named_by_proxy

HEADER = "X-Icehouse-Probe"
REFUSAL = "This address is for `icehouse doctor`.\n"


class Arrival(NamedTuple):
    """How a request reached the site, and the settings by which the site read it."""

    host: str
    port: str
    is_secure: bool
    peer: str
    hops: list[str]
    is_proxy_believed: bool
    address: str
    proxies: int
    public_url: str
    is_invited: bool


def secret() -> str:
    """It opens the probe alone, so no harm is done if another site is sent it."""
    return salted_hmac("icehouse.probe", "", algorithm="sha256").hexdigest()


def arrival(request: HttpRequest) -> Arrival:
    peer, forwarded = (
        request.META.get("REMOTE_ADDR", ""),
        request.headers.get("X-Forwarded-For", ""),
    )
    return Arrival(
        host=request.get_host(),
        port=request.get_port(),
        is_secure=request.is_secure(),
        peer=peer,
        hops=hops(forwarded),
        is_proxy_believed=bool(named_by_proxy(peer, forwarded)),
        address=client_address(request),
        proxies=settings.PROXIES,
        public_url=settings.PUBLIC_URL,
        is_invited=settings.IS_INVITED,
    )
