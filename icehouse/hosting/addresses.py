"""The addresses at which a server answers."""

import ipaddress
import socket
from argparse import ArgumentTypeError

import psutil
from django.conf import settings

from icehouse.lib.site_address import share_as

USUAL_PORT = 8000
_ALL_INTERFACES = ("0.0.0.0", "::")
# Containers, virtual machines and tunnels have addresses too, but friends cannot reach them.
_VIRTUAL = ("br-", "bridge", "docker", "tun", "utun", "vbox", "veth", "virbr", "vmnet", "wg")
_VIRTUAL_ON_WINDOWS = ("virtualbox", "vmware", "vpn", "tailscale", "zerotier", "hamachi")


def port_number(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise ArgumentTypeError(f"a port is a number up to 65535, not {text!r}")
    return int(text)


def answer_at(host: str, port: int) -> list[str]:
    """Accept the names by which a server on `host` is reached. Returns its URLs, best first."""
    if host not in _ALL_INTERFACES:
        settings.ALLOWED_HOSTS.append(_bracketed(host))
        return [f"http://{_bracketed(host)}:{port}"]
    addresses = network_addresses()
    name = socket.gethostname().lower()
    settings.ALLOWED_HOSTS += [*addresses, _bracketed(host), name, f"{name}.local"]
    urls = [f"http://{address}:{port}" for address in addresses]
    share_as(urls[0] if urls else "")
    return [*urls, f"http://127.0.0.1:{port}"]


def network_addresses() -> list[str]:
    """This computer's IPv4 addresses, the likeliest for a home network first. Nothing is sent."""
    down = {name for name, state in psutil.net_if_stats().items() if not state.isup}
    found = [
        (name, ipaddress.IPv4Address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET and name not in down
    ]
    found.sort(key=lambda pair: _unlikeliness(*pair))
    return [str(address) for _, address in found if not address.is_loopback]


def _unlikeliness(interface: str, address: ipaddress.IPv4Address) -> tuple[bool, ...]:
    return (
        interface.lower().startswith(_VIRTUAL),
        any(word in interface.lower() for word in _VIRTUAL_ON_WINDOWS),
        address.is_link_local,
        # Windows may call a virtual adapter plain "Ethernet 2", but it is its own network's router.
        str(address).endswith(".1"),
        not address.is_private,
        not str(address).startswith("192.168."),
    )


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host
