"""One request to the site, made as a browser would make it."""

import socket
import ssl
from collections.abc import Mapping
from contextlib import closing
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from icehouse.hosting.doctor.findings import Fault

TIMEOUT = 10
_LONGEST_BODY = 1024 * 1024


class Answer(NamedTuple):
    status: int
    location: str
    text: str
    #: The address that the request left from.
    source: str
    certificate: dict[str, Any]


def get(url: str, headers: Mapping[str, str] | None = None) -> Answer:
    """It follows no redirect. Raises a `Fault` if there is no answer."""
    parts = urlsplit(url)
    kind = HTTPSConnection if parts.scheme == "https" else HTTPConnection
    try:
        with closing(kind(parts.netloc, timeout=TIMEOUT)) as connection:
            connection.connect()
            wire = connection.sock
            source = wire.getsockname()[0]
            certificate = (isinstance(wire, ssl.SSLSocket) and wire.getpeercert()) or {}
            usual = {"User-Agent": "icehouse-doctor", "Accept": "text/html,*/*"}
            connection.request("GET", parts.path, headers={**usual, **(headers or {})})
            with connection.getresponse() as response:
                text = response.read(_LONGEST_BODY).decode(errors="replace")
            location = response.getheader("Location", "")
            return Answer(response.status, location, text, source, certificate)
    except (OSError, HTTPException) as error:
        raise _fault(error, f"{parts.scheme}://{parts.netloc}") from None


def _fault(error: Exception, site: str) -> Fault:
    match error:
        case ssl.SSLCertVerificationError():
            return Fault(
                f"The certificate is not trusted: {error.verify_message.rstrip('.')}. Give the "
                "proxy a current one for this name, with its whole chain.",
                "https",
            )
        case ssl.SSLError():
            return Fault(
                f"{site} does not speak TLS ({error.reason}). Put a proxy or a tunnel with a "
                "certificate for this name there.",
                "https",
            )
        case socket.gaierror():
            words = f"The name in {site} is not known. Check its spelling, and its DNS record."
        case ConnectionRefusedError():
            words = (
                f"Nothing listens at {site}. Start the site and any proxy or tunnel. If it is "
                "elsewhere, say where with ICEHOUSE_URL, or else --port."
            )
        case TimeoutError():
            words = (
                f"{site} did not answer in {TIMEOUT} seconds. Check the firewall and the name's "
                "DNS record, and restart the site if it hangs."
            )
        case _:
            words = f"{site} gave no page ({error!r}). Check the address, and the proxy's log."
    return Fault(words, "page")
