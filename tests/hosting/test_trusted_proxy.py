"""Whose X-Forwarded-For an https site believes, for its pages and its sockets."""

import json
import socket

import httpx
import pytest
from websockets.sync.client import connect

from icehouse.hosting.addresses import network_addresses
from tests.support.servers import Server

STRICT = {"DJANGO_SETTINGS_MODULE": "tests.hosting.strict_site", "ICEHOUSE_RATE_LIMITS": "on"}
URL = "https://games.example.org"
ADMITTED, REFUSED = (True, True), (False, False)


def admits(site, source, claimed):
    """Whether a new guest and a socket are let in, on connections to loopback from `source`."""
    headers = {"X-Forwarded-For": claimed, "X-Forwarded-Proto": "https"}
    token = claimed.replace(".", "").rjust(32, "a")
    form = {"Origin": URL, "Cookie": f"csrftoken={token}", "X-CSRFToken": token}
    transport = httpx.HTTPTransport(local_address=source)
    with httpx.Client(transport=transport, headers=headers | form, timeout=30) as client:
        page = client.post(f"{site.url}/new/ambush")
    assert page.status_code in (302, 429)
    with connect(
        f"{site.socket_url}/live",
        sock=socket.create_connection(("127.0.0.1", site.port), source_address=(source, 0)),
        origin=URL,
        additional_headers=headers,
        open_timeout=30,
    ) as stream:
        return page.is_redirect, json.loads(stream.recv(timeout=20)).get("code") != 429


@pytest.mark.parametrize(
    ("proxies", "on_loopback", "elsewhere"),
    [("", ADMITTED, REFUSED), ("1", ADMITTED, ADMITTED), ("0", REFUSED, REFUSED)],
    ids=["unset", "one", "none"],
)
def test_a_second_visitor_has_limits_of_their_own_only_by_a_trusted_proxy(
    proxies, on_loopback, elsewhere
):
    with Server(ICEHOUSE_URL=URL, ICEHOUSE_PROXIES=proxies, **STRICT) as site:
        assert admits(site, "127.0.0.1", "198.51.100.1") == ADMITTED
        assert admits(site, "127.0.0.1", "198.51.100.2") == on_loopback
        if not (own := network_addresses()):
            pytest.skip("This computer has no address but loopback.")
        assert admits(site, own[0], "198.51.100.3") == ADMITTED
        assert admits(site, own[0], "198.51.100.4") == elsewhere
        assert site.log.count("set ICEHOUSE_PROXIES=1") == (not proxies)
