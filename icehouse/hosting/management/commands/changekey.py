"""`icehouse changekey`."""

from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from icehouse.hosting import environment, key_files, keys, locks, rekeying, startup

_NEW_LINKS = (
    "Invites and mailed links that are already out no longer work: each table, club and event "
    "shows a new invite."
)
_CHANGED = "Everyone stays signed in, and every link still works."
_LEAKED = f"Everyone stays signed in, and no former key counts any more. {_NEW_LINKS}"
_LOST = (
    "Guests keep their games, and tokens and device links still work. People with a password must "
    f"sign in again, and turn push on again. {_NEW_LINKS}"
)


class Command(BaseCommand):
    help = (
        "Change the secret key of a site that is stopped, and sign nobody out. If the key is in "
        "ICEHOUSE_SECRET_KEY, set that to the new key, and ICEHOUSE_OLD_SECRET_KEY to the old."
    )
    requires_system_checks = []  # They would open the database before it is known to be idle.

    def add_arguments(self, parser: ArgumentParser) -> None:
        why = parser.add_mutually_exclusive_group()
        why.add_argument(
            "--leaked",
            action="store_true",
            help="also end the invites and mailed links of every former key",
        )
        why.add_argument(
            "--lost",
            action="store_true",
            help="do without the old key: that ends its links, and signs out those with a password",
        )

    def handle(self, *, leaked: bool, lost: bool, **_: Any) -> None:
        files = keys.files()
        with locks.sole_use_of_database():
            if not connection.introspection.table_names():
                raise CommandError(
                    "There is no site here. Is ICEHOUSE_DATA_DIR or DATABASE_URL right?"
                )
            if keys.is_cut_short():
                settings.SECRET_KEY = key_files.read(files.draft)
                keys.check()
                self.stdout.write("Finished the change that was cut short.")
                if not leaked:
                    return
            old = self._old_key(lost=lost)
            new = self._new_key(old)
            settings.SECRET_KEY = old or new  # For the backup that comes before a migration.
            startup.apply_migrations()
            if old:
                rekeying.change(old, new, honour_old=not leaked)
            else:
                rekeying.recover(new)
            files.keep(new)
        place = "ICEHOUSE_SECRET_KEY" if keys.is_from_environment() else files.kept
        self.stdout.write(f"The site's key is now the one in {place}. Keep a copy of it.")
        self.stdout.write(_LOST if lost else _LEAKED if leaked else _CHANGED)

    def _old_key(self, *, lost: bool) -> str | None:
        given = environment.text("ICEHOUSE_OLD_SECRET_KEY")
        known = (given, settings.SECRET_KEY, key_files.read(keys.files().kept))
        old = next(filter(keys.fits, known), None)
        if old and lost:
            raise CommandError("This database's key is not lost. To change it, leave out --lost.")
        if old or lost:
            return old
        if given:
            raise CommandError("ICEHOUSE_OLD_SECRET_KEY is not this database's secret key.")
        raise keys.refusal()

    def _new_key(self, old: str | None) -> str:
        """The one that the site is set to use, unless that is the old one."""
        if old != settings.SECRET_KEY:
            return str(settings.SECRET_KEY)
        if keys.is_from_environment():
            raise CommandError(
                "ICEHOUSE_SECRET_KEY is this database's key already. To change it, set it to the "
                "new key, and ICEHOUSE_OLD_SECRET_KEY to this one."
            )
        keys.files().write_draft(new := key_files.new_key())
        return new
