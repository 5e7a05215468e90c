"""A real SMTP server on loopback."""

import asyncio
import email
import email.policy
import re

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.support.programs import free_port

HANG = "hang"


class MailServer:
    """`answers` are the replies to the next recipients; after them it takes every mail.

    With `tls`, a server's context, it wants TLS and then `login`, a user and a password.
    """

    def __init__(self, tls=None, is_implicit=False, login=()):
        self.answers, self.received, self.attempts = [], [], 0
        #: Of each mail: its bytes, and the name by which its sender greeted.
        self.raw, self.greetings = [], []
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self._login, options = tuple(part.encode() for part in login), {}
        if tls:
            options = {"auth_required": True, "authenticator": self._check_login}
            if is_implicit:  # aiosmtpd counts only STARTTLS as TLS.
                options |= {"ssl_context": tls, "auth_require_tls": False}
            else:
                options |= {"tls_context": tls, "require_starttls": True}
        self._controller = Controller(self, "127.0.0.1", self.port, ready_timeout=60, **options)

    def __enter__(self):
        self._controller.start()
        return self

    def __exit__(self, *exception):
        self._controller.stop()

    def use_in(self, settings):
        """Have the tests' own process send here."""
        settings.MAIL_IS_ON, settings.PUBLIC_URL = True, "http://testserver"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", self.port

    def last_link(self):
        return re.findall(r"https?://\S+", self.received[-1].get_content())[-1]

    def _check_login(self, server, session, envelope, mechanism, given):
        return AuthResult(success=tuple(given) == self._login, handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        self.attempts += 1
        answer = self.answers.pop(0) if self.answers else "250 OK"
        if answer == HANG:
            await asyncio.sleep(120)
        envelope.rcpt_tos.append(address)
        return answer

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.raw.append(envelope.content)
        self.greetings.append(session.host_name)
        self.received.append(
            email.message_from_bytes(envelope.content, policy=email.policy.default)
        )
        return "250 OK"
