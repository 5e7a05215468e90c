"""Whether the database can be used."""

from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import InterfaceError, OperationalError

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


def check_migrated() -> None:
    try:
        call_command("migrate", "--check")
    except SystemExit:
        advice = "The database is not up to date. Run `icehouse migrate` first."
        raise ImproperlyConfigured(advice) from None
