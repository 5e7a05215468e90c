"""`icehouse tidy`."""

from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand
from django.db import connection
from tqdm import tqdm

from icehouse.jobs.chores import do_chores
from icehouse.lib.database import OUTAGES, check_migrated
from icehouse.lib.failures import Failures
from icehouse.tables.services import packing


class Command(BaseCommand):
    help = (
        "Do now what the worker does each hour: pack the logs of finished games, which loses "
        "nothing, and clear out expired sessions and old notices. The site may be running."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--shrink",
            action="store_true",
            help="then give the freed space back to the disk; stop the site first",
        )

    def handle(self, *, shrink: bool, **_: Any) -> None:
        check_migrated()
        table_ids = list(packing.unpacked())
        failures = Failures(unless=OUTAGES)
        for table_id in tqdm(table_ids, unit=" games", disable=None):
            with failures.kept(table_id):
                packing.pack(table_id)
        with failures.kept("the chores"):
            do_chores()
        if shrink:
            with connection.cursor() as cursor:
                cursor.execute("VACUUM" if connection.vendor == "sqlite" else "VACUUM FULL")
        failures.raise_any()
        self.stdout.write(f"Games packed: {len(table_ids)}. Whatever had expired is cleared out.")
