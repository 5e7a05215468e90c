"""Reads the mail server's settings from the environment."""

import re
from email.headerregistry import Address
from email.utils import parseaddr
from typing import Any
from urllib.parse import unquote, urlsplit

from django.core.exceptions import ImproperlyConfigured

from icehouse.hosting.environment import text

_USUAL_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465, "smtps": 465}
# No refusal repeats the URL, since it holds a password.
_SHAPE = (
    "EMAIL_URL must look like smtp+tls://USER:PASSWORD@HOST:587, with nothing after the port. "
    "In the user and password, percent-encode / ? # [ ] and %: write / as %2F."
)


def mail_settings() -> dict[str, Any]:
    """Django's settings for the server of EMAIL_URL, or none if the site is to send no mail."""
    url, sender = text("EMAIL_URL"), text("ICEHOUSE_EMAIL_FROM")
    if not (url or sender):
        return {}
    for name in ("EMAIL_URL", "ICEHOUSE_EMAIL_FROM", "ICEHOUSE_URL"):  # Every mail has links.
        if not text(name):
            raise ImproperlyConfigured(f"To send mail, the site also needs {name}.")
    return _server(url) | {"EMAIL_TIMEOUT": 20, "DEFAULT_FROM_EMAIL": _sender(sender)}


def _server(address: str) -> dict[str, Any]:
    try:
        url = urlsplit(address)
        port = url.port or _USUAL_PORTS.get(url.scheme)
        host = (url.hostname or "").encode("idna").decode()
        user = unquote(url.username or "", errors="strict")
        password = unquote(url.password or "", errors="strict")
    except ValueError:
        raise ImproperlyConfigured(_SHAPE) from None
    # A bare / ? or # in a password ends the host early, and part of the password becomes the host.
    if url.scheme not in _USUAL_PORTS or not host or url.path.strip("/") or {*"?#"} & {*address}:
        raise ImproperlyConfigured(_SHAPE)
    return {
        "EMAIL_HOST": host,
        "EMAIL_PORT": port,
        "EMAIL_HOST_USER": user,
        "EMAIL_HOST_PASSWORD": password,
        "EMAIL_USE_TLS": url.scheme == "smtp+tls",
        "EMAIL_USE_SSL": url.scheme in ("smtps", "smtp+ssl"),
    }


def _sender(typed: str) -> str:
    """With its name quoted if need be: Django 6 refuses a bare one such as `games.example.org`."""
    name, address = parseaddr(typed)
    parts = re.fullmatch(r"([!-?A-~]+)@([^@\s]+)", address)
    if not (parts and typed.isprintable()):
        raise ImproperlyConfigured(f"ICEHOUSE_EMAIL_FROM must be a mail address, not {typed!r}.")
    return str(Address(name, parts[1], parts[2]))
