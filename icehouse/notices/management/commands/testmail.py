"""`icehouse testmail ADDRESS`."""

from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError
from django.core.validators import validate_email

from icehouse.notices.mail.sending import NotSent, send_now
from icehouse.notices.mail.smtp import Mail


class Command(BaseCommand):
    help = "Send one mail now, or say what is wrong."
    requires_system_checks = []  # They open the database, which this does not need.

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("address")

    def handle(self, *, address: str, **_: Any) -> None:
        if not settings.MAIL_IS_ON:
            raise CommandError("Mail is off. Set EMAIL_URL and ICEHOUSE_EMAIL_FROM.")
        try:
            validate_email(address)
            send_now(Mail(f"A test from {settings.SITE_NAME}", "Mail works.", address))
        except ValidationError:
            raise CommandError(f"{address!r} is not an e-mail address.") from None
        except NotSent as trouble:
            # Quoted, so that a server's words cannot hold a terminal's control codes.
            raise CommandError(f"{trouble} In full: {trouble.detail!r}") from None
        self.stdout.write(f"The mail server took a test mail for {address}.")
