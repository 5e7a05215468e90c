"""`icehouse deleteimports`."""

from argparse import ArgumentParser
from datetime import timedelta
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils import timezone

from icehouse.lib.batches import batches
from icehouse.lib.database import check_migrated
from icehouse.study.models import SavedGame

_MOST_DAYS = 36_500
_AT_ONCE = 200


class Command(BaseCommand):
    help = (
        "Delete old imported games and saved lines of analysis. Their links stop working until "
        "the same record is imported again. Games played on this site are never deleted, nor is "
        "one that has a study."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("days", type=int, help="delete those first saved longer ago than this")
        parser.add_argument("--dry-run", action="store_true", help="only count them")

    def handle(self, *, days: int, dry_run: bool, **_: Any) -> None:
        if not 0 <= days <= _MOST_DAYS:
            raise CommandError(f"The number of days must be from 0 to {_MOST_DAYS}.")
        check_migrated()
        unstudied = SavedGame.objects.filter(studies=None)
        old = unstudied.filter(created_at__lt=timezone.now() - timedelta(days))
        ids = list(old.values_list("pk", flat=True))
        if dry_run:
            self.stdout.write(f"Imports that would be deleted: {len(ids)}.")
            return
        for some in batches(ids, _AT_ONCE):  # Each batch holds up moves only briefly.
            unstudied.filter(pk__in=some).delete()
        self.stdout.write(f"Imports deleted: {len(ids)}.")
