"""Whether the site knows each visitor's own address, by which it counts their limits."""

from urllib.parse import urlsplit

from icehouse.guards.addresses import is_loopback
from icehouse.hosting.doctor.findings import Fault, Finding, ok
from icehouse.hosting.probes import Arrival

_FORGED = "192.0.2.77"  # Nobody's: it is kept for documentation.
#: Many times over, for a site that believes in more proxies than it has.
FORGERY = {"X-Forwarded-For": ", ".join([_FORGED] * 10)}

_SHARED = "All visitors share one address's limits"
_APPEND = (
    "Have the proxy append to X-Forwarded-For "
    "(nginx: proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for)."
)


def check(url: str, source: str, plain: Arrival, forged: Arrival) -> Finding:
    """Judges two requests that left from `source`, of which the second carried `FORGERY`."""
    proxies = len(plain.hops)
    is_unnamed = not proxies and _is_relayed(url, plain)
    mend = _APPEND if is_unnamed else f"Start the site with ICEHOUSE_PROXIES={proxies}."
    if forged.address == _FORGED:
        raise Fault(f"A visitor can claim any address, and so escape the limits. {mend}")
    if is_unnamed or proxies > plain.proxies:
        raise Fault(f"{_SHARED}: the site sees {plain.address}, a proxy's. {mend}")
    if proxies and not plain.is_proxy_believed:
        if proxies == plain.proxies and is_loopback(plain.peer):
            mend = f"X-Forwarded-For must hold bare addresses, not {plain.hops[0]!r}."
        raise Fault(f"{_SHARED}: the site sees {plain.address}, a proxy's. {mend}")
    if is_loopback(plain.address) and not is_loopback(source):
        raise Fault(f"{_SHARED}: the site sees {plain.address}, not {source}. {_APPEND}")
    return ok(f"The site sees this visitor as {plain.address}, and ignores a forged address.")


def _is_relayed(url: str, arrival: Arrival) -> bool:
    """The site has no TLS of its own. Another port shows a proxy, unless a router maps it."""
    parts = urlsplit(url)
    is_another_port = str(parts.port or 80) != arrival.port
    return parts.scheme == "https" or (is_another_port and is_loopback(arrival.peer))
