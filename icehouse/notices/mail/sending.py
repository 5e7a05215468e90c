"""Handing one mail to the owner's SMTP server."""

import asyncio
import smtplib
import socket
import ssl
from concurrent.futures import ThreadPoolExecutor

from django.core.mail import EmailMessage

from icehouse.jobs.kinds import JobFailed

AT_ONCE = 4
# Their own, since a server that hangs must not use up the threads that others wait for.
_threads = ThreadPoolExecutor(2 * AT_ONCE, thread_name_prefix="mail")

#: The most particular first. An error's own text is not used, since it may quote the address.
_TROUBLES: dict[type[OSError], str] = {
    smtplib.SMTPAuthenticationError: "The mail server refused the user or password in EMAIL_URL.",
    smtplib.SMTPSenderRefused: "The mail server refused the sender in ICEHOUSE_EMAIL_FROM.",
    smtplib.SMTPRecipientsRefused: "The mail server refused the recipient.",
    smtplib.SMTPDataError: "The mail server refused the message.",
    smtplib.SMTPNotSupportedError: "The server lacks the TLS or sign-in that EMAIL_URL asks for.",
    smtplib.SMTPServerDisconnected: "The mail server hung up, or did not answer in time.",
    ssl.SSLError: "TLS failed: check EMAIL_URL's scheme and port, and the certificate.",
    socket.gaierror: "The host in EMAIL_URL is not known.",
    ConnectionRefusedError: "Nothing listens at the host and port in EMAIL_URL.",
    TimeoutError: "The mail server did not answer in time.",
    OSError: "The mail server cannot be used.",
}


def send_now(mail: EmailMessage) -> None:
    """Raises `JobFailed`, which names what is wrong."""
    mail.extra_headers["Auto-Submitted"] = "auto-generated"
    try:
        mail.send()
    except OSError as error:
        trouble = next(words for kind, words in _TROUBLES.items() if isinstance(error, kind))
        raise JobFailed(trouble) from None


async def send(mail: EmailMessage) -> None:
    await asyncio.get_running_loop().run_in_executor(_threads, send_now, mail)
