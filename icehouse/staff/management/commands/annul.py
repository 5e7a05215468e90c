"""`icehouse annul`."""

from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from icehouse.lib.database import check_migrated
from icehouse.lib.refusals import Refusal
from icehouse.rivals import settling
from icehouse.staff.search import table_named
from icehouse.tables.selectors import find_table
from icehouse.tables.services import moderation


class Command(BaseCommand):
    help = (
        "Have finished games count in no record or rating, or count again. The site may be "
        "running. It returns once every rating is right."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("tables", nargs="+", metavar="ID", help="a table's id, or a link to it")
        parser.add_argument("--reason", required=True, metavar="TEXT", help="for the tables' logs")
        parser.add_argument("--undo", action="store_true", help="restore annulled games")

    def handle(self, *args: Any, tables: list[str], reason: str, undo: bool, **_: Any) -> None:
        check_migrated()
        try:
            reason = moderation.checked_reason(reason)
        except Refusal as refusal:
            raise CommandError(str(refusal)) from None
        ids = dict.fromkeys([_finished(each) for each in tables])  # All, before any is changed.
        changed = moderation.annul_tables(ids, None, reason, annulled=not undo)
        if settling.is_due():
            settling.settle()
        done = "restored" if undo else "annulled"
        self.stdout.write(f"Games {done}: {changed}. Already so: {len(ids) - changed}.")


def _finished(given: str) -> str:
    if not (table_id := table_named(given)):
        raise CommandError(f"There is no such table: {given}. Nothing was changed.")
    try:
        moderation.require_result(find_table(table_id))
    except Refusal as refusal:
        raise CommandError(f"{table_id}: {refusal} Nothing was changed.") from None
    return table_id
