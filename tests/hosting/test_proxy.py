"""Two servers behind the project's own Caddyfile, over https."""

import ssl
from contextlib import closing

import httpx
import pytest
from django.conf import settings

from tests.support.programs import wait_until
from tests.support.servers import Server
from tests.support.services import Caddy


@pytest.fixture(scope="module")
def proxy(tmp_path_factory):
    with closing(Caddy(https=True)) as proxy:
        variables = {
            "ICEHOUSE_DATA_DIR": tmp_path_factory.mktemp("site"),
            "ICEHOUSE_URL": proxy.url,
            "ICEHOUSE_RATE_LIMITS": "on",
        }
        with Server(**variables) as first, Server(**variables) as second:
            proxy.serve(first, second)
            wait_until(lambda: "certificate obtained" in proxy.log, "Caddy's certificate")
            yield proxy


def visitor(proxy, address="127.0.0.1"):
    trust = ssl.create_default_context(cafile=proxy.root_certificate)
    transport = httpx.HTTPTransport(verify=trust, local_address=address)
    return httpx.Client(base_url=proxy.url, transport=transport, timeout=30)


def test_https_brings_secure_cookies_and_hsts(proxy):
    with visitor(proxy) as client:
        response = client.get("/admin/login/")
    assert response.status_code == 200
    assert "Secure" in response.headers["Set-Cookie"]
    assert response.headers["Strict-Transport-Security"] == "max-age=31536000"


def test_a_large_body_is_refused_in_the_sites_words(proxy):
    with visitor(proxy) as client:
        response = client.post("/", content=b"x" * (settings.REQUEST_BODY_BYTES + 1))
    assert response.status_code == 413
    assert "too large" in response.text


def test_limits_count_the_real_address_whatever_the_client_claims(proxy):
    def new_table(client, claimed):
        table = {"game": "ambush", "name": "Ada"}
        return client.post("/api/v1/tables", json=table, headers={"X-Forwarded-For": claimed})

    with visitor(proxy) as flood:
        answers = (new_table(flood, f"2001:db8:{n}::1").status_code for n in range(1000))
        assert next(status for status in answers if status != 201) == 429, proxy.servers[0].log
    with visitor(proxy, "127.0.0.2") as neighbour:
        assert new_table(neighbour, "127.0.0.1").status_code == 201


def test_one_server_is_enough_and_with_none_no_invite_is_logged(proxy):
    first, second = proxy.servers
    with visitor(proxy) as client:
        first.kill()
        assert [client.get("/healthz").status_code for _ in range(4)] == [200] * 4
        second.kill()
        invite = "/join/abc/s3cret"
        assert client.get(invite, headers={"Referer": proxy.url + invite}).status_code == 502
    first.start()
    second.start()
    assert '"status":502' in proxy.log
    assert "s3cret" not in proxy.log
