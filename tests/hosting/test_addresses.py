import socket
from types import SimpleNamespace

import psutil
import pytest

from icehouse.hosting import addresses
from icehouse.lib import site_address

INTERFACES = {
    "lo": "127.0.0.1",
    "docker0": "172.17.0.1",
    "unplugged": "192.168.0.9",
    "eth1": "169.254.3.4",
    "wlan0": "192.168.1.5",
}


@pytest.fixture(autouse=True)
def laptop(monkeypatch, settings):
    entries = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address)]
        for name, address in INTERFACES.items()
    }
    states = {name: SimpleNamespace(isup=name != "unplugged") for name in INTERFACES}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    monkeypatch.setattr(site_address, "_shared_url", "")
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS]


def site_url(rf, host):
    return site_address.site_url(rf.get("/", headers={"Host": host}))


def test_the_home_network_comes_first():
    assert addresses.network_addresses() == ["192.168.1.5", "169.254.3.4", "172.17.0.1"]


@pytest.mark.parametrize(
    ("adapter", "address"),
    [
        ("vEthernet (WSL)", "192.168.80.7"),
        ("VMware Network Adapter VMnet8", "192.168.204.7"),
        ("Ethernet 2", "192.168.56.1"),
    ],
)
def test_a_virtual_adapter_of_windows_comes_after_the_real_one(monkeypatch, adapter, address):
    entries = {
        name: [SimpleNamespace(family=socket.AF_INET, address=each)]
        for name, each in {adapter: address, "Wi-Fi": "10.0.0.23"}.items()
    }
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    assert addresses.network_addresses() == ["10.0.0.23", address]


def test_on_all_interfaces_links_made_at_localhost_point_at_the_network(rf):
    addresses.answer_at("0.0.0.0", 8000)
    assert site_url(rf, "localhost:8000") == "http://192.168.1.5:8000"
    assert site_url(rf, "172.17.0.1:8000") == "http://172.17.0.1:8000"


def test_on_loopback_links_stay_local(rf):
    addresses.answer_at("127.0.0.1", 8000)
    assert site_url(rf, "localhost:8000") == "http://localhost:8000"


def test_the_public_address_comes_before_all(rf, settings):
    settings.PUBLIC_URL = "https://games.example.org"
    addresses.answer_at("0.0.0.0", 8000)
    assert site_url(rf, "localhost:8000") == "https://games.example.org"


@pytest.mark.parametrize(
    ("reach", "hosts"),
    [
        ("computer", "localhost:8000 games.localhost 127.0.0.2 [::1]:8000 0.0.0.0:8000"),
        ("network", "192.168.1.5:8000 10.0.0.2 172.20.0.1 169.254.3.4 100.101.1.2 [fd00::1]"),
        ("network", "laptop:8000 Laptop.LOCAL. pi.lan pi.home.arpa games.school.internal"),
        ("internet", "localhost.example.org pc.tail1.ts.net games.milan.it 172.32.0.1 [2600::1]"),
    ],
)
def test_from_where_an_address_can_be_opened(reach, hosts):
    for host in hosts.split():
        assert site_address.reach(f"http://{host}/join/a/b") == reach, host
