"""`icehouse verify`."""

from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from icehouse.lib.database import check_migrated
from icehouse.staff.verification import verify
from icehouse.tables.models import Table


class Command(BaseCommand):
    help = (
        "Replay every stored game from its log, and name the tables whose stored position or "
        "result differs. It changes nothing, and is safe to run while games are being played."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("tables", nargs="*", metavar="ID", help="only these tables")

    def handle(self, *args: Any, tables: list[str], **options: Any) -> None:
        check_migrated()
        stored = Table.objects.filter(pk__in=tables) if tables else Table.objects.all()
        ids = list(stored.order_by("created_at").values_list("id", flat=True))
        if unknown := sorted(set(tables) - set(ids)):
            raise CommandError(f"There is no such table: {', '.join(unknown)}")
        damaged = 0
        for table_id in tqdm(ids, unit=" tables", disable=None):
            if faults := verify(table_id):
                damaged += 1
                with tqdm.external_write_mode():
                    self.stdout.write(f"{table_id}: {' '.join(faults)}")
        if damaged:
            raise CommandError(f"Tables that differ from their logs: {damaged} of {len(ids)}.")
        self.stdout.write(f"Tables verified: {len(ids)}. None differs from its log.")
