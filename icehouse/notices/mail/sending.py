"""Handing one mail to the owner's SMTP server."""

import asyncio
import smtplib
import socket
import ssl
from concurrent.futures import ThreadPoolExecutor
from email.utils import parseaddr

from django.conf import settings
from django.utils.encoding import punycode

from icehouse.jobs.kinds import JobFailed
from icehouse.notices.mail.smtp import Backend, Mail

AT_ONCE = 4
_ACCEPTED = 250
# Their own, since a server that hangs must not use up the threads that others wait for.
_threads = ThreadPoolExecutor(2 * AT_ONCE, thread_name_prefix="mail")

#: The most particular first. An error's own text is not used, since it may quote the address.
_TROUBLES: dict[type[Exception], str] = {
    smtplib.SMTPAuthenticationError: "The mail server refused the user or password in EMAIL_URL.",
    smtplib.SMTPSenderRefused: "The mail server refused the sender in ICEHOUSE_EMAIL_FROM.",
    smtplib.SMTPRecipientsRefused: "The mail server refused the recipient.",
    smtplib.SMTPDataError: "The mail server refused the message.",
    smtplib.SMTPHeloError: "The mail server refused the site's name, from ICEHOUSE_URL.",
    smtplib.SMTPNotSupportedError: "The server lacks the TLS or sign-in that EMAIL_URL asks for.",
    smtplib.SMTPServerDisconnected: "The mail server hung up, or did not answer in time.",
    ssl.SSLError: "TLS failed: check EMAIL_URL's scheme and port, and the certificate.",
    socket.gaierror: "The host in EMAIL_URL is not known.",
    ConnectionRefusedError: "Nothing listens at the host and port in EMAIL_URL.",
    TimeoutError: "The mail server did not answer in time.",
    OSError: "The mail server cannot be used.",
    ValueError: "The recipient or ICEHOUSE_EMAIL_FROM is not an address that mail can carry.",
}


class NotSent(JobFailed):
    """`detail` is the server's or the system's own words, which are never stored or logged."""

    def __init__(self, error: Exception) -> None:
        trouble = next(words for kind, words in _TROUBLES.items() if isinstance(error, kind))
        if reply := _reply(error):
            code, words = reply
            said = words.decode(errors="replace") if isinstance(words, bytes) else words
            self.detail = f"{code} {said}"
            # RFC 5321, 4.2.5: the same request is not to be made again.
            super().__init__(f"{trouble} It answered {code}.", is_final=500 <= code < 600)
        else:
            self.detail = str(error)
            super().__init__(trouble, is_final=not isinstance(error, OSError))


def send_now(mail: Mail) -> None:
    """Raises `NotSent`, which names what is wrong."""
    try:
        with Backend() as server:  # Or a refused sign-in would leave its connection open.
            server.send_messages([mail])
    except (OSError, ValueError) as error:
        raise NotSent(error) from None


def try_server() -> None:
    """Go as far as naming the sender, and send nothing. Raises `NotSent`."""
    user, _, domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")
    try:
        with Backend() as server:
            assert server.connection
            server.connection.ehlo_or_helo_if_needed()
            sender = f"{user}@{punycode(domain)}"
            code, words = server.connection.mail(sender)
            if code != _ACCEPTED:
                raise smtplib.SMTPSenderRefused(code, words, sender)
    except (OSError, ValueError) as error:
        raise NotSent(error) from None


async def send(mail: Mail) -> None:
    await asyncio.get_running_loop().run_in_executor(_threads, send_now, mail)


def _reply(error: Exception) -> tuple[int, bytes | str] | None:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return next(iter(error.recipients.values()))
    if isinstance(error, smtplib.SMTPResponseException):
        return error.smtp_code, error.smtp_error
    return None
