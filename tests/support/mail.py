"""A real SMTP server on loopback."""

import asyncio
import email
import email.policy
import re

from aiosmtpd.controller import Controller

from tests.support.programs import free_port

HANG = "hang"


class MailServer:
    """`answers` are the replies to the next recipients; after them it takes every mail."""

    def __init__(self):
        self.answers, self.received, self.attempts = [], [], 0
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self._controller = Controller(self, "127.0.0.1", self.port, ready_timeout=60)

    def __enter__(self):
        self._controller.start()
        return self

    def __exit__(self, *exception):
        self._controller.stop()

    def use_in(self, settings):
        """Have the tests' own process send here."""
        settings.MAIL_IS_ON, settings.PUBLIC_URL = True, "http://testserver"
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", self.port

    def last_link(self):
        return re.findall(r"https?://\S+", self.received[-1].get_content())[-1]

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        self.attempts += 1
        answer = self.answers.pop(0) if self.answers else "250 OK"
        if answer == HANG:
            await asyncio.sleep(120)
        envelope.rcpt_tos.append(address)
        return answer

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.received.append(
            email.message_from_bytes(envelope.content, policy=email.policy.default)
        )
        return "250 OK"
