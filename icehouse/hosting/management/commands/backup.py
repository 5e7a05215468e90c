"""`icehouse backup`."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import OperationalError, connection

from icehouse.hosting import backups
from icehouse.lib.database import cannot_write


class Command(BaseCommand):
    help = "Write a SQLite site, with its secret key, to one file. The site may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a file that does not exist yet")

    def handle(self, *, file: Path, **_: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This site is on PostgreSQL: back it up with pg_dump.")
        if not connection.introspection.table_names():
            database = connection.settings_dict["NAME"]
            raise CommandError(f"There is no site at {database}. Is ICEHOUSE_DATA_DIR right?")
        if file.exists():
            raise CommandError(f"{file} exists already. Name a new file.")
        try:
            backups.back_up(file)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from error
        except OperationalError as error:
            if not cannot_write(error):
                raise
            raise CommandError(f"Cannot write {file}: its disk is full or failing.") from error
        self.stdout.write(f"Wrote {file}. It holds the site's secrets, so keep it private.")
