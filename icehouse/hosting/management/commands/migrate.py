"""Django's `migrate`, which here backs up first, and applies every migration or none."""

import logging
from contextlib import ExitStack
from typing import Any

from django.core.management import CommandError
from django.core.management.commands import migrate
from django.db import connection, transaction
from django.db.migrations import Migration

from icehouse.hosting import automatic_backups, locks

_log = logging.getLogger(__name__)


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        self._has_begun = False
        try:
            with ExitStack() as self._upgrade:
                if not (options["check_unapplied"] or options["plan"]):
                    self._upgrade.enter_context(locks.one_process_at_a_time())
                super().handle(*args, **options)
        except Exception:
            if self._has_begun:
                _log.error("The upgrade failed, and the database is as it was before.")
            raise

    def migration_progress_callback(
        self, action: str, migration: Migration | None = None, fake: bool = False
    ) -> None:
        if action in ("apply_start", "unapply_start"):
            if not self._has_begun:
                self._begin()
            elif connection.vendor == "postgresql":
                connection.check_constraints()  # A table with deferred checks cannot be altered.
        super().migration_progress_callback(action, migration, fake)

    def _begin(self) -> None:
        try:
            backup = automatic_backups.before_upgrade()
        except automatic_backups.BackupFailed as failure:
            raise CommandError(
                f"The database was not upgraded, because its backup failed. {failure} "
                "To upgrade without a backup, run `icehouse migrate` with ICEHOUSE_BACKUPS=off."
            ) from None
        if backup:
            self.stdout.write(f"  Backed up to {backup}")
        # SQLite alters tables with foreign keys off, and cannot turn them off in a transaction.
        self._upgrade.enter_context(connection.constraint_checks_disabled())
        self._upgrade.enter_context(transaction.atomic())
        self._has_begun = True
