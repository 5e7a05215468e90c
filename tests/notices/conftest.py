import os

import pytest

from tests.support.push import PushService
from tests.support.tls import self_signed


@pytest.fixture
def service(settings):
    with PushService() as service:
        settings.PUSH_HOSTS = [service.url]
        yield service


@pytest.fixture
def subscribe(service):
    def subscribe(client, language="en"):
        answer = client.put(
            "/account/push",
            service.subscription(),
            "application/json",
            headers={"Accept-Language": language},
        )
        assert answer.status_code == 204
        return client

    return subscribe


@pytest.fixture
def tls(tmp_path, monkeypatch):
    """A server's context for 127.0.0.1, whose certificate new clients trust."""
    context = self_signed(file := tmp_path / "certificate.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(file))
    return context


@pytest.fixture(autouse=True)
def _no_proxy(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
