"""Whether the database can be used, and is backed up."""

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import InterfaceError, OperationalError, connection

#: The errors of a database that is away, as opposed to those of a wrong query.
OUTAGES = (OperationalError, InterfaceError)

_SQLITE_DISK = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY")
_POSTGRESQL_DISK = ("53100", "58030")  # disk_full and io_error


def cannot_write(error: BaseException) -> bool:
    """Whether the database is there, but its disk is full or takes no writes."""
    cause = error.__cause__
    return getattr(cause, "sqlstate", None) in _POSTGRESQL_DISK or (
        getattr(cause, "sqlite_errorname", "").startswith(_SQLITE_DISK)
    )


def is_damaged(error: BaseException) -> bool:
    """Whether SQLite finds its file corrupt."""
    name: str = getattr(error.__cause__, "sqlite_errorname", "")
    return name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def backs_itself_up() -> bool:
    return settings.BACKUP_DIR is not None and connection.vendor == "sqlite"


def check_migrated() -> None:
    try:
        call_command("migrate", "--check")
    except SystemExit:
        advice = "The database is not up to date. Run `icehouse migrate` first."
        raise ImproperlyConfigured(advice) from None
