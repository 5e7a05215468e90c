"""The checks of what the site keeps: its database, its disk, its key and its backups."""

import os
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import Error, connection

from icehouse.hosting import backup_folder, checks, keys
from icehouse.hosting.automatic_backups import SPARE_ROOM
from icehouse.hosting.doctor.findings import Fault, Finding, note, ok
from icehouse.lib.database import check_migrated

_MB = 1_000_000
_READING_SECONDS = 5


def database() -> Finding:
    with _connected():
        try:
            check_migrated()
        except ImproperlyConfigured as error:
            raise Fault(str(error)) from None
        return _sqlite(file) if (file := _sqlite_file()) else _postgresql()


def disk() -> Finding:
    file = _sqlite_file()
    folder = file.parent if file else settings.DATA_DIR
    free = shutil.disk_usage(next(each for each in (folder, *folder.parents) if each.exists())).free
    # An upgrade copies the database, and may then rewrite it.
    needed = SPARE_ROOM + (2 * file.stat().st_size if file and file.exists() else 0)
    found = f"{free // _MB:,} MB are free for {folder}"
    if free < needed:
        raise Fault(f"Only {found}. Make room, until there are {needed // _MB:,} MB or more.")
    return ok(f"{found}." if file else f"{found}. PostgreSQL's own disk is not checked.")


def key() -> Finding:
    with _connected():
        if not keys.fits(settings.SECRET_KEY):
            raise Fault(str(keys.refusal()))
    if keys.is_from_environment():
        return ok("ICEHOUSE_SECRET_KEY is the database's.")
    if not (file := keys.files().kept).exists():
        return note(f"There is no {file} yet. The site writes it when it starts.")
    if os.name == "posix" and file.stat().st_mode & 0o004 and file.parent.stat().st_mode & 0o001:
        raise Fault(f"Every user of this computer can read the key. Run `chmod 600 {file}`.")
    return ok(f"{file} is the database's.")


def backup() -> Finding:
    status = backup_folder.status()
    if not status.is_automatic:
        why = "ICEHOUSE_BACKUPS is off" if _sqlite_file() else "This is PostgreSQL"
        return note(f"{why}, so backups are your job: see docs/backups.md.")
    if status.failure:
        raise Fault(f"The last attempt failed. {status.failure}")
    last = (
        f"The last is of {status.latest:%Y-%m-%d %H:%M} UTC" if status.latest else "There is none"
    )
    if status.is_overdue:
        raise Fault(
            f"{last}, in {settings.BACKUP_DIR}. Check that folder and the site's log. The running "
            "site makes one each day."
        )
    if not status.latest:
        return note(f"{last} yet. The running site makes one each day.")
    return ok(f"{last}, in {settings.BACKUP_DIR}.")


@contextmanager
def _connected() -> Iterator[None]:
    if (file := _sqlite_file()) and not file.exists():  # Connecting would create it.
        raise Fault(
            f"There is no {file}. Give this command the site's ICEHOUSE_DATA_DIR or DATABASE_URL, "
            "or start a new site with `icehouse serve`.",
            "database",
        )
    try:
        connection.ensure_connection()
        yield
    except (Error, sqlite3.Error) as error:
        mend = (
            "Check its permissions and its disk. If it is damaged, restore a backup."
            if file
            else "Start PostgreSQL, or correct DATABASE_URL."
        )
        raise Fault(f"{checks.database_trouble(error).rstrip('.')}. {mend}", "database") from None


def _sqlite_file() -> Path | None:
    return Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None


def _sqlite(file: Path) -> Finding:
    if not (os.access(file, os.W_OK) and os.access(file.parent, os.W_OK)):
        raise Fault(f"This user cannot write to {file}. Give it and its folder to the site's user.")
    deadline = time.monotonic() + _READING_SECONDS
    connection.connection.set_progress_handler(lambda: time.monotonic() > deadline, 1000)
    try:
        [verdict] = connection.connection.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_INTERRUPT:
            raise
        return ok(f"{file} is up to date. It is too large to search for damage here.")
    if verdict != "ok":
        raise Fault(f"{file} is damaged. Stop the site, and restore a backup.")
    return ok(f"{file} is sound and up to date.")


def _postgresql() -> Finding:
    with connection.cursor() as cursor:
        cursor.execute("SHOW transaction_read_only")
        if cursor.fetchone() == ("on",):
            raise Fault("PostgreSQL takes no writes. Point DATABASE_URL at one that does.")
    return ok("PostgreSQL answers, and is up to date.")
