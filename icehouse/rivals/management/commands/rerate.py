"""`icehouse rerate`."""

from typing import Any

from django.core.management import BaseCommand

from icehouse.lib.database import check_migrated
from icehouse.rivals.rerating import recompute


class Command(BaseCommand):
    help = "Recompute every rating from the logs. The site may be running."

    def handle(self, **_: Any) -> None:
        check_migrated()
        games, changed = recompute()
        self.stdout.write(f"Games rated: {games}. Ratings that changed: {changed}.")
