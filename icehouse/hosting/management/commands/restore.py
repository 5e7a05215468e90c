"""`icehouse restore`."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import DataError, IntegrityError

from icehouse.hosting import backups, checks, environment, startup


class Command(BaseCommand):
    help = (
        "Fill a new site from a file made by `icehouse backup`. "
        "With DATABASE_URL set, this moves a site from SQLite to PostgreSQL."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="the backup, which is left as it is")

    def handle(self, *, file: Path, **_: Any) -> None:
        startup.prepare_database(migrate=True)
        try:
            key = backups.restore(file)
        except OSError as error:
            raise CommandError(f"Cannot restore {file}: {error.strerror}.") from error
        except (DataError, IntegrityError) as error:
            raise CommandError(f"Nothing was restored. {checks.database_trouble(error)}") from error
        if not environment.text("ICEHOUSE_SECRET_KEY"):
            environment.store_secret_key(settings.DATA_DIR, key)
        elif key != settings.SECRET_KEY:
            self.stderr.write(
                "ICEHOUSE_SECRET_KEY is not the key that the backup was made with. "
                "Set that one before you start the site, or every guest will lose their games."
            )
        self.stdout.write(f"Restored {file}. Start the site, or restart it if it is running.")
