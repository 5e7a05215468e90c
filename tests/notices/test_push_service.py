"""What push services, and a host's network, ask of a sender."""

import os
import select
import socket
import ssl
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import aiohttp.connector
import pytest
from django.utils.http import http_date

from icehouse.jobs.models import Job
from tests.support.push import PushService
from tests.support.tables import Party


@pytest.fixture
def party(work, subscribe):
    party = Party()
    subscribe(party.client(2))
    return party


@pytest.mark.parametrize("status", [429, 503])
@pytest.mark.parametrize("is_a_date", [False, True])
def test_a_service_is_left_alone_for_as_long_as_it_asks(party, service, work, status, is_a_date):
    service.answers = [status]
    service.retry_after = http_date(time.time() + 600) if is_a_date else "600"
    party.play("Sa1")
    work(500)
    assert len(service.paths) == 1
    work(200)
    assert len(service.received) == 1


@pytest.mark.parametrize(
    ("header", "within"),
    [("soon", 30), ("-5", 30), ("9" * 400, 86500)],
    ids=["words", "negative", "endless"],
)
def test_a_senseless_wait_loses_no_push(party, service, work, header, within):
    service.answers, service.retry_after = [429], header
    party.play("Sa1")
    work(within)
    assert len(service.received) == 1


def test_one_token_serves_for_hours_and_is_replaced_before_it_ends(party, service, work):
    for moves, pause in [("Sa1", 3700), ("Sb2 Sf6", 13 * 3600), ("Sc3 Se5", 30)]:
        party.play(moves)
        work(pause)
    first, second, third = service.tokens
    assert first == second != third


class _Tunnel(BaseHTTPRequestHandler):
    """A proxy that leads only to the test's own push service."""

    def do_CONNECT(self):
        self.server.asked.append((self.path, self.headers["Proxy-Authorization"]))
        with socket.create_connection(("127.0.0.1", self.server.service.port)) as far:
            self.send_response(200)
            self.end_headers()
            other = {far: self.connection, self.connection: far}
            while ready := select.select(other, [], [], 30)[0]:
                if not (data := ready[0].recv(65536)):
                    break
                other[ready[0]].sendall(data)

    def log_message(self, *line):
        pass


class TestProxy:
    @pytest.fixture
    def service(self, settings, tls, monkeypatch):
        # aiohttp made its own context when it was imported.
        trusting = ssl.create_default_context(cafile=os.environ["SSL_CERT_FILE"])
        monkeypatch.setattr(aiohttp.connector, "_SSL_CONTEXT_VERIFIED", trusting)
        with PushService(tls) as service:
            settings.PUSH_HOSTS = [service.url]
            yield service

    @pytest.fixture
    def proxy(self, service, monkeypatch):
        with ThreadingHTTPServer(("127.0.0.1", 0), _Tunnel) as proxy:
            proxy.asked, proxy.service = [], service
            threading.Thread(target=proxy.serve_forever, args=[0.02], daemon=True).start()
            monkeypatch.setenv("HTTPS_PROXY", f"http://me:secret@127.0.0.1:{proxy.server_port}")
            yield proxy
            proxy.shutdown()

    def test_a_push_goes_through_it(self, party, service, proxy, work):
        party.play("Sa1")
        work()
        assert proxy.asked == [(f"127.0.0.1:{service.port}", "Basic bWU6c2VjcmV0")]
        assert (len(service.received), Job.objects.count()) == (1, 0)

    def test_an_exempt_host_is_reached_directly(self, party, service, proxy, work, monkeypatch):
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        party.play("Sa1")
        work()
        assert (proxy.asked, len(service.received)) == ([], 1)
