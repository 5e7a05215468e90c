import pytest

from icehouse.guards.addresses import client_address, origin_allowed, scope_address


def scope(peer="127.0.0.1", **headers):
    pairs = [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()]
    return {"client": [peer, 50000], "headers": pairs}


@pytest.mark.parametrize(
    ("proxies", "peer", "forwarded", "counted"),
    [
        (0, "192.0.2.1", "", "192.0.2.1"),
        (0, "192.0.2.1", "198.51.100.7", "192.0.2.1"),
        (1, "127.0.0.1", "192.0.2.1", "192.0.2.1"),
        (1, "127.0.0.1", "198.51.100.7, 192.0.2.1", "192.0.2.1"),
        (2, "127.0.0.1", "198.51.100.7, 192.0.2.1, 127.0.0.2", "192.0.2.1"),
        (1, "127.0.0.1", "", "127.0.0.1"),
        (1, "127.0.0.1", "not an address", "127.0.0.1"),
        (0, "::ffff:192.0.2.1", "", "192.0.2.1"),
        (1, "127.0.0.1", "2001:db8:0:1:a:b:c:d", "2001:db8:0:1::/64"),
        (1, "2001:db8:0:1:a:b:c:d", "", "2001:db8:0:1::/64"),
        (1, "172.18.0.5", "192.0.2.1", "192.0.2.1"),
    ],
)
def test_only_what_our_own_proxies_wrote_is_believed(
    rf, settings, proxies, peer, forwarded, counted
):
    settings.PROXIES, settings.PROXY_MUST_BE_LOCAL = proxies, False
    request = rf.get("/", REMOTE_ADDR=peer, headers={"X-Forwarded-For": forwarded})
    assert client_address(request) == counted
    assert scope_address(scope(peer, x_forwarded_for=forwarded)) == counted


@pytest.mark.parametrize(
    ("peer", "counted"),
    [
        *[(peer, "192.0.2.1") for peer in ("127.0.0.1", "::1", "::ffff:127.0.0.1", "")],
        ("172.18.0.5", "172.18.0.5"),
        ("::ffff:198.51.100.7", "198.51.100.7"),
        ("2001:db8::1", "2001:db8::/64"),
    ],
)
def test_by_default_only_a_proxy_on_this_computer_is_believed(rf, settings, peer, counted):
    settings.PROXIES = 1
    request = rf.get("/", REMOTE_ADDR=peer, headers={"X-Forwarded-For": "192.0.2.1"})
    assert client_address(request) == counted
    assert scope_address(scope(peer, x_forwarded_for="192.0.2.1")) == counted


@pytest.mark.parametrize(
    ("public", "host", "origin", "allowed"),
    [
        ("", "localhost:8000", "http://localhost:8000", True),
        ("", "localhost:8000", "http://localhost:8001", False),
        ("", "localhost:8000", "https://localhost:8000", False),
        ("", "localhost:8000", "null", False),
        ("", "localhost:8000", "", False),
        ("", "rebound.example:8000", "http://rebound.example:8000", False),
        ("https://games.example", "web:8000", "https://games.example", True),
        ("https://games.example", "games.example", "http://games.example", False),
        ("https://games.example", "games.example", "https://games.example:8443", False),
        ("https://games.example", "games.example", "https://games.example.org", False),
    ],
)
def test_a_socket_must_come_from_the_very_same_origin(settings, public, host, origin, allowed):
    settings.PUBLIC_URL = public
    assert origin_allowed(scope(host=host, origin=origin)) is allowed


def test_a_socket_with_no_origin_is_refused():
    assert not origin_allowed(scope(host="localhost:8000"))
