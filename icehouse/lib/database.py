"""Whether the database can be used."""

import sqlite3
import time
from contextlib import closing, suppress

from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import InterfaceError, OperationalError, connection

#: The errors of a database that is away, as opposed to those of a wrong query.
OUTAGES = (OperationalError, InterfaceError)

_SQLITE_DISK = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY")
_POSTGRESQL_DISK = ("53100", "58030")  # disk_full and io_error
_JOURNAL_ATTEMPTS = 20


def cannot_write(error: BaseException) -> bool:
    """Whether the database is there, but its disk is full or takes no writes."""
    cause = error.__cause__
    return getattr(cause, "sqlstate", None) in _POSTGRESQL_DISK or (
        getattr(cause, "sqlite_errorname", "").startswith(_SQLITE_DISK)
    )


def empty_journal() -> None:
    """SQLite's keeps earlier versions of rows. This makes nobody wait, so a busy one may stay."""
    if connection.vendor != "sqlite":
        return
    with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=0)) as own:
        for _attempt in range(_JOURNAL_ATTEMPTS):
            with suppress(sqlite3.OperationalError):
                own.execute("PRAGMA wal_checkpoint(PASSIVE)")  # The bulk, with writers going on.
                is_busy, *_pages = own.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
                if not is_busy:
                    return
            time.sleep(0.05)


def check_migrated() -> None:
    try:
        call_command("migrate", "--check")
    except SystemExit:
        advice = "The database is not up to date. Run `icehouse migrate` first."
        raise ImproperlyConfigured(advice) from None
