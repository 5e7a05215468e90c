"""What a server or a worker does before it starts work."""

import ctypes
import platform
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from io import StringIO
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.core.signals import request_finished
from django.db import connection, connections

from icehouse.hosting import keys, locks, postgresql
from icehouse.lib.database import check_migrated
from icehouse.tables.services import typed_names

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


def prepare_in_a_thread() -> None:
    """Start under another ASGI server. Some load the site inside their event loop."""
    with ThreadPoolExecutor(1) as thread:
        thread.submit(keys.check).result()
        thread.submit(_fit_names_if_migrated).result()
        thread.submit(connections.close_all).result()


def _fit_names_if_migrated() -> None:
    with suppress(ImproperlyConfigured):
        check_migrated()
        typed_names.follow_setting()


def apply_migrations() -> None:
    call_command("migrate", interactive=False, stdout=StringIO())


def bound_waits() -> None:
    """Limit every later wait for PostgreSQL. Call it after migrating, which may take long."""
    postgresql.waits_are_bounded.set()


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


def switch_threads_sooner() -> None:
    """A move changes threads a dozen times, and each time a busy one would keep it for 5 ms."""
    sys.setswitchinterval(0.001)


def share_one_heap() -> None:
    """Save memory: glibc would give the requests' threads heaps that it never hands back."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def _close_connection(**_signal: Any) -> None:
    """Close a request's connection, since its thread will never serve another."""
    connection.close()
