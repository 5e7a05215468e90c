"""Django's mail and SMTP client, changed where a strict server or a mail program needs it."""

import ipaddress
import smtplib
from base64 import b64encode
from email.policy import EmailPolicy
from email.utils import make_msgid
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.smtp import EmailBackend

_SIGNED_IN = 235


class Mail(EmailMessage):
    """Plain text for one address. `unsubscribe` is a link that stops such mail when posted to."""

    def __init__(self, subject: str, body: str, to: str, unsubscribe: str = "") -> None:
        headers = {"Auto-Submitted": "auto-generated", "Message-ID": make_msgid(domain=_own_name())}
        super().__init__(subject, body, to=[to], headers=headers)
        self._unsubscribe = unsubscribe

    def message(self, **options: Any) -> Any:
        message: Any = super().message(**options)
        if self._unsubscribe:
            # Folded, a long link would become =?utf-8?q?…, which mail programs ignore.
            if isinstance(message.policy, EmailPolicy):
                message.policy = message.policy.clone(refold_source="none")
            else:  # Django 5.2
                message.policy = message.policy.clone(max_line_length=998)
            message.set_raw("List-Unsubscribe", f"<{self._unsubscribe}>")
            message["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
        return message


class _Client(smtplib.SMTP):
    def ehlo_or_helo_if_needed(self) -> None:
        """Every command begins with this, so the server is always greeted by the site's name."""
        self.local_hostname = _own_name()
        super().ehlo_or_helo_if_needed()

    def login(self, user: str, password: str, **options: Any) -> tuple[int, bytes]:
        """smtplib signs in only in ASCII, though PLAIN carries UTF-8 (RFC 4616)."""
        if (user + password).isascii():
            return super().login(user, password, **options)
        self.ehlo_or_helo_if_needed()
        if "PLAIN" not in self.esmtp_features.get("auth", "").upper().split():
            raise smtplib.SMTPNotSupportedError("A login that is not ASCII needs AUTH PLAIN.")
        secret = b64encode(f"\0{user}\0{password}".encode()).decode()
        code, words = self.docmd("AUTH", f"PLAIN {secret}")
        if code != _SIGNED_IN:
            raise smtplib.SMTPAuthenticationError(code, words)
        return code, words


class _TlsClient(_Client, smtplib.SMTP_SSL):
    pass


class Backend(EmailBackend):
    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        return _TlsClient if self.use_ssl else _Client


def _own_name() -> str:
    """As RFC 5321 spells it. The machine's own name will not do: a container's is only its id."""
    host = urlsplit(settings.PUBLIC_URL).hostname or ""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.rstrip(".")
    return f"[{address}]" if address.version == 4 else f"[IPv6:{address}]"
