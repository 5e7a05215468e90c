"""What a server or a worker does before it starts work."""

import ctypes
import gc
import platform
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import StringIO
from typing import Any

from django.core.management import call_command
from django.core.signals import request_finished
from django.db import connection
from filelock import FileLock

from icehouse.lib.database import check_migrated

_MIGRATION_LOCK = int.from_bytes(b"icehouse")
_OPEN_FILES = (65536, 10240)  # macOS refuses the larger number.
_M_ARENA_MAX = -8  # See `man mallopt`.


def prepare_database(*, migrate: bool) -> None:
    """Make sure that the database answers, and that it is up to date."""
    with _one_process_at_a_time():
        if migrate:
            call_command("migrate", interactive=False, stdout=StringIO())
        else:
            check_migrated()
    if connection.vendor == "sqlite":
        # This one stays open, or SQLite would fold its log back whenever the others had closed.
        connection.ensure_connection()
        request_finished.connect(_close_connection)
    else:
        connection.close()


def bound_waits() -> None:
    """From now on, nothing waits long for PostgreSQL. Until now, a migration could."""
    connection.settings_dict["BOUNDED_WAITS"] = True  # Every thread's connection shares these.


def allow_many_sockets() -> None:
    """Lift the limit on open files, which on many systems would stop at 256 or 1,024 sockets."""
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in _OPEN_FILES:
        with suppress(ValueError, OSError):
            most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
            return


def calm_the_collector() -> None:
    """Each of Python's searches for garbage stops every table, so keep them short."""
    gc.collect()
    gc.freeze()  # What is loaded by now lives as long as the process.
    # Rarer searches of the young would each take longer: 65 ms at 20,000, with 1,000 tables.
    gc.set_threshold(300, 1, 600)


def share_one_heap() -> None:
    """Each request has a thread, and glibc would give them heaps that it never hands back."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


@contextmanager
def _one_process_at_a_time() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with FileLock(f"{connection.settings_dict['NAME']}.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])


def _close_connection(**_signal: Any) -> None:
    """Each request has a thread of its own, so its connection would never be used again."""
    connection.close()
