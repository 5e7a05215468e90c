"""`icehouse invite`."""

from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from icehouse.admissions import links
from icehouse.lib.database import check_migrated
from icehouse.lib.refusals import Refusal

_USUAL_URL = "http://127.0.0.1:8000"


class Command(BaseCommand):
    help = "Print a link that admits people to an invited site. The admin can revoke it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        for flag, usual, meaning in (
            ("--uses", links.USUAL_USES, "how many people it admits"),
            ("--days", links.USUAL_DAYS, "how long it works"),
        ):
            parser.add_argument(
                flag, type=int, default=usual, metavar="N", help=f"{meaning} (default: {usual})"
            )
        parser.add_argument("--label", default="", metavar="TEXT", help="whom it is for")

    def handle(self, *args: Any, uses: int, days: int, label: str, **_: Any) -> None:
        for flag, given, most in (("uses", uses, links.MOST_USES), ("days", days, links.MOST_DAYS)):
            if not 1 <= given <= most:
                raise CommandError(f"--{flag} must be from 1 to {most}.")
        check_migrated()
        try:
            link = links.make(None, uses, days, label)
        except Refusal as refusal:
            raise CommandError(f"--label: {refusal}") from None
        if not settings.IS_INVITED:
            self.stderr.write("The site is open to all, unless it has ICEHOUSE_ACCESS=invited.")
        if not settings.PUBLIC_URL:
            self.stderr.write(f"ICEHOUSE_URL is not set. Put the site's address for {_USUAL_URL}.")
        self.stdout.write((settings.PUBLIC_URL or _USUAL_URL) + link.path)
