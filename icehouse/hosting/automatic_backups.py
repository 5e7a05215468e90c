"""Backs a SQLite site up each day, and before an upgrade."""

import logging
import secrets
import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone
from filelock import FileLock, Timeout

from icehouse.hosting import backup_folder, backup_rotation, backups, files
from icehouse.hosting.backup_folder import Backup, Failure, Ledger
from icehouse.lib.database import backs_itself_up, cannot_write

_log = logging.getLogger(__name__)

#: Short, because a laptop that is awake for an hour a day must not miss its turn.
_CHECK_SECONDS = 15 * 60
_MB = 1_000_000
#: What a backup leaves free, or a tenth of a small disk.
SPARE_ROOM = 250 * _MB


class BackupFailed(Exception):
    def __init__(self, failure: Failure) -> None:
        super().__init__(failure)
        self.failure = failure


def start() -> None:
    """Its own thread and connection hold up no move or job, and work while the queue is damaged."""
    if backs_itself_up():
        threading.Thread(target=_run, name="backups", daemon=True).start()


def _run() -> None:
    while True:
        try:
            daily()
        except BackupFailed as failure:
            _log.warning("The backup failed. %s", failure)
        except Exception:
            _log.exception("The backup failed")
        finally:
            connection.close()
        time.sleep(_CHECK_SECONDS)


def daily() -> None:
    """Make today's backup, unless some process has, and only then delete what it replaces."""
    with suppress(Timeout), _lock().acquire(blocking=False), _attempt() as ledger:
        today = timezone.now().date()
        if not any(b.made_at.date() == today and not b.schema_digest for b in ledger.present()):
            _make(ledger)
        present = ledger.present()
        for backup in set(present) - backup_rotation.kept(present, today):
            _delete(ledger, backup)


def before_upgrade() -> Path | None:
    """It replaces only that of an earlier try at the same upgrade. A new database needs none."""
    applied = sorted(MigrationRecorder(connection).applied_migrations())
    if not (applied and backs_itself_up()):
        return None
    digest = sha256(repr(applied).encode()).hexdigest()[:16]
    with _lock(), _attempt() as ledger:
        earlier = [backup for backup in ledger.present() if backup.schema_digest == digest]
        made = _make(ledger, digest)
        for backup in set(earlier) & set(ledger.backups):
            _delete(ledger, backup)
    return made.path


def _lock() -> FileLock:
    return FileLock(settings.DATA_DIR / "backups.lock")


def _drafts() -> Path:
    return settings.DATA_DIR / "backups.draft"


@contextmanager
def _attempt() -> Iterator[Ledger]:
    """Clear away what a killed process left, and record how this attempt ends."""
    ledger, failure = Ledger.read(), None
    try:
        shutil.rmtree(_drafts(), ignore_errors=True)
        for backup in ledger.backups:
            files.partial_copy(backup.path).unlink(missing_ok=True)
        yield ledger
    except BackupFailed as error:
        failure = error.failure
    except OSError as error:
        failure = _unwritable(backup_folder.folder(), error)
    if failure != ledger.failure:
        ledger.failure = failure
        with suppress(OSError):  # With no room even for this, the log must do.
            ledger.save()
    if failure:
        raise BackupFailed(failure)


def _make(ledger: Ledger, schema_digest: str = "") -> Backup:
    now, why = timezone.now(), "-before-upgrade" if schema_digest else ""
    name = f"icehouse-{now:%Y-%m-%d-%H%M%S}-{secrets.token_hex(3)}{why}.backup"
    backup = Backup(name=name, made_at=now, schema_digest=schema_digest)
    backup_folder.folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    with _blaming_the_source():
        size = _database_size()
    _make_room(ledger, backup, size)
    try:
        with _blaming_the_source():
            _drafts().mkdir(mode=0o700)
            backups.back_up(_drafts() / name)
            ledger.backups.append(backup)
            ledger.save()  # First, or a crash could leave a file that is never deleted.
        files.move(_drafts() / name, backup.path)
    finally:
        shutil.rmtree(_drafts(), ignore_errors=True)
        if backup in ledger.backups and backup not in ledger.present():
            _delete(ledger, backup)
    return backup


@contextmanager
def _blaming_the_source() -> Iterator[None]:
    try:
        yield
    except (OSError, DatabaseError) as error:
        if isinstance(error, OSError) or cannot_write(error):
            raise BackupFailed(_unwritable(settings.DATA_DIR, error)) from error
        database = connection.settings_dict["NAME"]
        raise BackupFailed(Failure(cause="database", place=database, detail=str(error))) from error


def _unwritable(place: Path, error: Exception) -> Failure:
    detail = getattr(error, "strerror", None) or str(error)
    return Failure(cause="folder", place=place, detail=detail)


def _database_size() -> int:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT (page_count - freelist_count) * page_size "
            "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
        )
        return int(cursor.fetchone()[0])


def _make_room(ledger: Ledger, new: Backup, size: int) -> None:
    """Old backups give way, but never the latest, and none unless that makes room enough."""
    folder = backup_folder.folder()
    if folder.stat().st_dev == settings.DATA_DIR.stat().st_dev:
        lacking = _lacking(folder, 2 * size)  # An upgrade or a restore may need as much again.
    elif (for_draft := _lacking(settings.DATA_DIR, size)) > 0:
        raise _no_room(settings.DATA_DIR, for_draft)
    else:
        lacking = _lacking(folder, size)
    present = ledger.present()
    wanted = backup_rotation.kept([*present, new], new.made_at.date())
    doomed = []
    for backup in sorted(present[:-1], key=lambda backup: backup in wanted):
        if lacking > 0:
            doomed.append(backup)
            lacking -= backup.path.stat().st_size
    if lacking > 0:
        raise _no_room(folder, lacking)
    for backup in doomed:
        if backup in wanted:
            _log.warning("The disk is short of room, so %s is deleted early.", backup.path)
        _delete(ledger, backup)


def _lacking(folder: Path, size: int) -> int:
    disk = shutil.disk_usage(folder)
    return size + min(SPARE_ROOM, disk.total // 10) - disk.free


def _no_room(place: Path, lacking: int) -> BackupFailed:
    return BackupFailed(Failure(cause="room", place=place, detail=str(lacking // _MB + 1)))


def _delete(ledger: Ledger, backup: Backup) -> None:
    backup.path.unlink(missing_ok=True)
    ledger.backups.remove(backup)
    ledger.save()
