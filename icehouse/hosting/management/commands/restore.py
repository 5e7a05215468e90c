"""`icehouse restore`."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, DataError, IntegrityError

from icehouse.hosting import backups, checks, keys, startup
from icehouse.lib.database import is_damaged


class Command(BaseCommand):
    help = (
        "Fill a new site from an automatic backup, or a file made by `icehouse backup`. "
        "With DATABASE_URL set, this moves a site from SQLite to PostgreSQL."
    )
    requires_system_checks = []  # They would trip over a damaged database, with no advice.

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="the backup, which is left as it is")

    def handle(self, *, file: Path, **_: Any) -> None:
        try:
            backups.require_unused()
        except DatabaseError as error:
            if not is_damaged(error):
                raise
            trouble = checks.database_trouble(error)
            raise CommandError(f"{trouble}. {backups.making_way()}") from error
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
