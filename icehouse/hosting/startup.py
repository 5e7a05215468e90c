"""What a server or a worker does before it starts work."""

import ctypes
import gc
import platform
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from io import StringIO
from typing import Any

from django.core.management import call_command
from django.core.signals import request_finished
from django.db import connection, connections

from icehouse.hosting import keys, locks
from icehouse.lib.database import check_migrated

_OPEN_FILES = (65536, 10240)  # macOS refuses the larger number.
_M_ARENA_MAX = -8  # See `man mallopt`.


def prepare_database(*, migrate: bool) -> None:
    """Make sure that the database answers, that the key is its own, and that it is up to date."""
    with locks.one_process_at_a_time():
        keys.check()
        if migrate:
            apply_migrations()
            keys.check()  # By now a new database has a table in which to record it.
        else:
            check_migrated()
    if connection.vendor == "sqlite":
        # This one stays open, or SQLite would fold its log back whenever the others had closed.
        connection.ensure_connection()
        request_finished.connect(_close_connection)
    else:
        connection.close()


def check_key_in_a_thread() -> None:
    """For other ASGI servers. Some load the site in their event loop, where no query may run."""
    with ThreadPoolExecutor(1) as thread:
        thread.submit(keys.check).result()
        thread.submit(connections.close_all).result()


def apply_migrations() -> None:
    call_command("migrate", interactive=False, stdout=StringIO())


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


def _close_connection(**_signal: Any) -> None:
    """Each request has a thread of its own, so its connection would never be used again."""
    connection.close()
