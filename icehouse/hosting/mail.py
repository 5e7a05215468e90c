"""Reads the mail server's settings from the environment."""

import re
from contextlib import suppress
from email.utils import parseaddr
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

from icehouse.hosting.environment import text


def mail_settings() -> dict[str, Any]:
    """Django's settings for the server of EMAIL_URL, or none if the site is to send no mail."""
    url, sender = text("EMAIL_URL"), text("ICEHOUSE_EMAIL_FROM")
    if not (url or sender):
        return {}
    for name in ("EMAIL_URL", "ICEHOUSE_EMAIL_FROM", "ICEHOUSE_URL"):  # Every mail has links.
        if not text(name):
            raise ImproperlyConfigured(f"To send mail, the site also needs {name}.")
    if not (sender.isprintable() and re.fullmatch(r"[^@\s]+@[^@\s]+", parseaddr(sender)[1])):
        raise ImproperlyConfigured(f"ICEHOUSE_EMAIL_FROM must be a mail address, not {sender!r}.")
    with suppress(ValueError, ImproperlyConfigured):
        config = environ.Env.email_url_config(url)
        if url.startswith("smtp") and config["EMAIL_HOST"]:
            usual = (
                465 if config.get("EMAIL_USE_SSL") else 587 if config.get("EMAIL_USE_TLS") else 25
            )
            port = config["EMAIL_PORT"] or usual
            return {**config, "EMAIL_PORT": port, "EMAIL_TIMEOUT": 20, "DEFAULT_FROM_EMAIL": sender}
    raise ImproperlyConfigured("EMAIL_URL must look like smtp+tls://USER:PASSWORD@HOST:587.")
