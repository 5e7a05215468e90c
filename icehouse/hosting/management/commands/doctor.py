"""`icehouse doctor`: one line for each check."""

from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from icehouse.hosting.addresses import USUAL_PORT, port_number
from icehouse.hosting.doctor import findings, parts, storage
from icehouse.hosting.doctor.visit import Visit


class Command(BaseCommand):
    help = "Try the running site as a visitor would, and say how to mend what fails."
    requires_system_checks = []  # They open the database, which may be what is wrong.

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--port",
            type=port_number,
            default=USUAL_PORT,
            help="its port on this computer, if it has no ICEHOUSE_URL (default: %(default)s)",
        )

    def handle(self, *, port: int, **_: Any) -> None:
        visit = Visit(settings.PUBLIC_URL or f"http://127.0.0.1:{port}")
        checks = [
            *(visit.page, visit.socket, visit.https, visit.address),
            *(parts.mail, storage.database),
            *([parts.redis] if settings.REDIS_URL else []),
            *(storage.disk, storage.key, storage.backup, parts.engine),
        ]
        has_failed = False
        for check in checks:
            verdict, words = findings.run(check.__name__, check)
            has_failed |= verdict is findings.Verdict.FAIL
            # Other servers' words are quoted, and may hold a new line or a terminal's codes.
            line = "".join(each if each.isprintable() else " " for each in words)
            self.stdout.write(f"{verdict:<4}  {check.__name__:<8}  {line}")
            self.stdout.flush()
        if has_failed:
            raise SystemExit(1)
