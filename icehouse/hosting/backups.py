"""A backup is one SQLite file: the whole database, and the key that its sessions are signed with.

Restoring copies it row by row, so it fills PostgreSQL as well as SQLite.
"""

import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import DatabaseError, connection, connections, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from tqdm import tqdm

from icehouse.hosting import environment, files, keys, rekeying

_SOURCE = "backup"
_BATCH = 2000


def back_up(target: Path) -> None:
    """Write the site as it is at one instant, and check the file. Play goes on meanwhile."""
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        draft = Path(folder) / target.name
        draft.touch(mode=0o600)
        with connection.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [str(draft)])
        with (
            connection.wrap_database_errors,
            closing(sqlite3.connect(draft)) as backup,
            backup,
        ):
            backup.execute("CREATE TABLE backup_key AS SELECT ? AS key", [settings.SECRET_KEY])
        if not _read(draft):
            raise DatabaseError("its copy fails SQLite's check")
        files.move(draft, target)


def require_unused() -> None:
    """It works before the migrations, too."""
    people = get_user_model()
    if people._meta.db_table in connection.introspection.table_names() and people.objects.exists():
        raise CommandError(f"This site is in use, and restoring would overwrite it. {making_way()}")


def making_way() -> str:
    """How to get an unused database to restore into."""
    if connection.vendor != "sqlite":
        return "Point DATABASE_URL at a new database."
    return (
        f"Stop the site, move {connection.settings_dict['NAME']} and its -wal and -shm files to "
        "another folder, and restore again."
    )


def restore(source: Path) -> None:
    """Fill this site's unused database, wholly or not at all."""
    with _opened(source) as key, transaction.atomic():
        require_unused()
        models = [m for m in apps.get_models(include_auto_created=True) if not m._meta.proxy]
        # Even a new database has permissions and groups, under other ids than the backup's.
        tables = [model._meta.db_table for model in models]
        connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
        total = sum(model._base_manager.using(_SOURCE).count() for model in models)
        with tqdm(total=total, unit=" rows", disable=None) as progress:
            for model in models:
                for count in _copy_rows(model):
                    progress.update(count)
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), models):
                cursor.execute(statement)
        _settle_key(key)


def _settle_key(from_backup: str) -> None:
    """A site with no key yet takes the backup's. One that has a key keeps it, and loses nothing."""
    if not keys.fits(from_backup):  # An earlier release may have put the wrong key in.
        return
    if not (keys.is_from_environment() or keys.files().kept.exists()):
        keys.store(from_backup, keys.former_keys(from_backup))
        keys.files().write_draft(from_backup)
        settings.SECRET_KEY = from_backup
    elif from_backup != settings.SECRET_KEY:
        rekeying.change(from_backup, settings.SECRET_KEY, honour_old=True)


def _copy_rows(model: type[Model]) -> Iterator[int]:
    """Plain inserts, because saving a model would stamp it with today's date."""
    fields, quote = model._meta.local_concrete_fields, connection.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    blanks = ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({blanks})"
    stored = model._base_manager.using(_SOURCE).values_list(*(field.attname for field in fields))
    rows = (
        [f.get_db_prep_save(value, connection) for f, value in zip(fields, row, strict=True)]
        for row in stored.order_by("pk").iterator(_BATCH)
    )
    with connection.cursor() as cursor:
        while batch := list(islice(rows, _BATCH)):
            cursor.executemany(insert, batch)
            yield len(batch)


@contextmanager
def _opened(source: Path) -> Iterator[str]:
    """Connect to a copy of the backup, brought up to this release. Yields its secret key."""
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        copy = Path(folder) / environment.SQLITE_FILE
        shutil.copyfile(source, copy)
        key = _inspect(copy, source)
        # In a process of its own, where the copy is the only database that a migration can see.
        # It is Django's own program, since ours would want the copy's key.
        variables = {"ICEHOUSE_DATA_DIR": folder, "DATABASE_URL": "", "ICEHOUSE_BACKUPS": "off"}
        migrate = [sys.executable, "-m", "django", "migrate", "--skip-checks", "--verbosity=0"]
        if subprocess.run(migrate, env=os.environ | variables, check=False).returncode:
            raise CommandError(f"{source} could not be brought up to this release.")
        configured = connections.configure_settings({"default": environment.sqlite(copy)})
        connections.settings[_SOURCE] = configured["default"]
        with closing(connections[_SOURCE]):
            yield key


def _inspect(copy: Path, source: Path) -> str:
    if not (found := _read(copy)):
        raise CommandError(f"{source} is damaged, or was not made by `icehouse backup`.")
    key, applied = found
    if applied - set(MigrationLoader(None).disk_migrations):
        raise CommandError(f"{source} comes from a later release. Upgrade this site first.")
    return key


def _read(file: Path) -> tuple[str, set[tuple[str, str]]] | None:
    """A backup's key and migrations, if every page of it is sound."""
    with suppress(sqlite3.Error), closing(sqlite3.connect(file)) as backup:
        [key] = backup.execute("SELECT key FROM backup_key").fetchone()
        applied = set(backup.execute("SELECT app, name FROM django_migrations"))
        if backup.execute("PRAGMA quick_check").fetchone() == ("ok",):
            return str(key), applied
    return None
