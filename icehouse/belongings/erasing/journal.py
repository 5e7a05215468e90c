"""SQLite's journal, which keeps earlier versions of rows until they happen to be overwritten."""

import sqlite3
import time
from contextlib import closing, suppress

from django.db import connection

_ATTEMPTS = 20


def empty() -> None:
    """It waits for no lock, so a journal that is being read, as by a backup, may stay."""
    if connection.vendor != "sqlite":
        return
    with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=0)) as own:
        for _attempt in range(_ATTEMPTS):
            with suppress(sqlite3.OperationalError):
                own.execute("PRAGMA wal_checkpoint(PASSIVE)")  # The bulk, with writers going on.
                is_busy, *_pages = own.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
                if not is_busy:
                    return
            time.sleep(0.05)
