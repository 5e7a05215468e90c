"""`icehouse restore`."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand, CommandError
from django.db import DataError, IntegrityError

from icehouse.hosting import backups, checks, keys, locks, startup


class Command(BaseCommand):
    help = (
        "Fill a new site from a file made by `icehouse backup`. "
        "With DATABASE_URL set, this moves a site from SQLite to PostgreSQL."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="the backup, which is left as it is")

    def handle(self, *, file: Path, **_: Any) -> None:
        with locks.one_process_at_a_time():
            startup.apply_migrations()
        try:
            backups.restore(file)
        except OSError as error:
            raise CommandError(f"Cannot restore {file}: {error.strerror}.") from error
        except (DataError, IntegrityError) as error:
            raise CommandError(f"Nothing was restored. {checks.database_trouble(error)}") from error
        try:
            keys.check()
        except ImproperlyConfigured as refusal:
            raise CommandError(f"Restored {file}, but it holds a wrong key. {refusal}") from None
        self.stdout.write(f"Restored {file}. Start the site, or restart it if it is running.")
