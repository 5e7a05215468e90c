"""Keeps the site's processes out of each other's way, while one migrates or changes the key."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError
from django.db import OperationalError, connection
from filelock import FileLock

_MIGRATION_LOCK = int.from_bytes(b"icehouse")
_LEAVING_SECONDS = 2  # For a process that was just stopped to let go of the database.
_OTHER_CLIENTS = """
    SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND usename = session_user
    AND backend_type = 'client backend' AND pid <> pg_backend_pid()
"""


@contextmanager
def one_process_at_a_time() -> Iterator[None]:
    """Whoever holds it may take it again."""
    if connection.vendor == "sqlite":
        with FileLock(f"{connection.settings_dict['NAME']}.lock", is_singleton=True):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])


@contextmanager
def sole_use_of_database() -> Iterator[None]:
    """Refuse if any other process has the database open, and keep the site from starting."""
    connection.settings_dict["OPTIONS"].pop("pool", None)  # Its spares would count as others.
    with one_process_at_a_time():
        if not (_lock_sqlite() if connection.vendor == "sqlite" else _is_alone_on_postgresql()):
            raise CommandError(
                "Another process has the database open. Stop every server and worker first."
            )
        yield


def _lock_sqlite() -> bool:
    """The lock lasts as long as the connection. Even an idle connection stands in its way."""
    with connection.cursor() as cursor:
        cursor.execute(f"PRAGMA busy_timeout = {_LEAVING_SECONDS * 1000}")
        cursor.execute("PRAGMA locking_mode = EXCLUSIVE")
        try:
            cursor.execute("BEGIN EXCLUSIVE")
        except OperationalError as error:
            if getattr(error.__cause__, "sqlite_errorname", "") == "SQLITE_BUSY":
                return False
            raise
        cursor.execute("COMMIT")
    return True


def _is_alone_on_postgresql() -> bool:
    deadline = time.monotonic() + _LEAVING_SECONDS
    with connection.cursor() as cursor:
        while time.monotonic() < deadline:
            cursor.execute(_OTHER_CLIENTS)
            if not cursor.fetchone():
                return True
            time.sleep(0.1)
    return False
