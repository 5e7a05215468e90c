"""`icehouse tidy`."""

from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand
from django.db import connection
from tqdm import tqdm

from icehouse.jobs import kinds, queue
from icehouse.lib.database import check_migrated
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
        for table_id in tqdm(table_ids, unit=" games", disable=None):
            packing.pack(table_id)
        for chore in (queue.prune, *kinds.chores):
            chore()
        if shrink:
            with connection.cursor() as cursor:
                cursor.execute("VACUUM" if connection.vendor == "sqlite" else "VACUUM FULL")
        self.stdout.write(f"Games packed: {len(table_ids)}. Whatever had expired is cleared out.")
