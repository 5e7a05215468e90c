import errno
import logging
import os
import shutil
import sqlite3
import stat
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest
import time_machine
from django.db import connection
from filelock import FileLock

from icehouse.hosting import backup_rotation, backups, files
from icehouse.hosting.automatic_backups import BackupFailed, before_upgrade, daily
from icehouse.hosting.backup_folder import Backup, Status, status
from icehouse.people.guests import new_guest
from tests.staff.admins import plain, signed_in, staff

MONDAY = datetime(2027, 3, 1, 19, tzinfo=UTC)
DAY = timedelta(days=1)


@pytest.fixture
def folder(settings, tmp_path, transactional_db):
    if connection.vendor != "sqlite":
        pytest.skip("Only SQLite backs itself up.")
    settings.DATA_DIR, settings.BACKUP_DIR = tmp_path, tmp_path / "backups"
    return settings.BACKUP_DIR


def run_on(day):
    with time_machine.travel(MONDAY + day * DAY):
        daily()


def days(folder):
    return sorted(
        (datetime.fromisoformat(f.name[9:19]).date() - MONDAY.date()).days for f in folder.iterdir()
    )


def limit_disk(monkeypatch, folder, backups_that_fit):
    """A disk of 10 GB, on which nothing changes but the backups. Call it after the first."""
    size = next(folder.iterdir()).stat().st_size
    room = 250_000_000 + int((backups_that_fit + 1.5) * size)

    def usage(_path):
        used = sum(file.stat().st_size for file in folder.iterdir())
        return SimpleNamespace(total=10**10, free=room - used)

    monkeypatch.setattr(shutil, "disk_usage", usage)


def damage_copies(monkeypatch):
    read = backups._read

    def spoil(file):
        with file.open("r+b") as opened:
            opened.seek(file.stat().st_size // 8192 * 4096)
            opened.write(b"\xff" * 8192)
        return read(file)

    monkeypatch.setattr(backups, "_read", spoil)


@pytest.mark.parametrize("every", [1, 2, 3, 10, 50])
def test_nothing_is_kept_for_five_weeks_but_the_last_before_a_long_stop(every):
    held = []
    for day in range(0, 200, every):
        now = MONDAY + day * DAY
        held.append(Backup(name="daily", made_at=now))
        if day % 30 == 0:
            held.append(Backup(name="upgrade", made_at=now, schema_digest=str(day)))
        kept = backup_rotation.kept(held, now.date())
        held = [backup for backup in held if backup in kept]
        old = [backup for backup in held if now - backup.made_at >= 35 * DAY]
        assert len(old) == (every > 35 and day > 0)
        ages = [(now - backup.made_at).days for backup in held if backup.name == "daily"]
        assert set(range(0, min(day + 1, 7), every)) <= set(ages)
        if every == 1 and day > 35:
            assert [age // 7 for age in ages] == [4, 3, 2, 1, *[0] * 7]
            assert len(held) > len(ages)


def test_a_database_lost_over_the_summer_has_a_week_in_which_to_be_restored(folder):
    for day in 0, 1, 60, 66:
        run_on(day)
    assert days(folder) == [1, 60, 66]
    run_on(67)
    assert days(folder) == [60, 66, 67]


def test_one_private_backup_is_made_each_day_even_if_it_starts_earlier(folder):
    assert status() == Status(True, None, "", False)
    new_guest("Ada")
    for day in (0, 0.1, 0.9, 1.1):
        run_on(day)
    assert days(folder) == [0, 1]
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700
    for file in folder.iterdir():
        assert stat.S_IMODE(file.stat().st_mode) == 0o600
        with closing(sqlite3.connect(file)) as backup:
            assert backup.execute("SELECT name FROM people_person").fetchall() == [("Ada",)]


def test_old_backups_go_but_no_file_of_the_owner_or_of_another_site(folder, settings, tmp_path):
    run_on(0)
    [first] = folder.iterdir()
    shutil.copy(first, first.with_stem(first.stem + "-mine"))
    settings.DATA_DIR = tmp_path / "another"
    settings.DATA_DIR.mkdir()
    run_on(0)
    settings.DATA_DIR = tmp_path
    with time_machine.travel(MONDAY + DAY):
        before_upgrade()
    run_on(1)
    run_on(8)
    assert days(folder) == [0, 0, 0, 1, 8]
    run_on(36)
    assert days(folder) == [0, 0, 8, 36]
    assert not first.exists()


def test_a_second_process_leaves_the_backup_to_the_first(folder, tmp_path):
    with FileLock(tmp_path / "backups.lock"):
        daily()
    assert not folder.exists()


def test_a_copy_that_does_not_open_never_counts_and_nothing_expires(folder, monkeypatch, tmp_path):
    run_on(0)
    with monkeypatch.context() as patch:
        damage_copies(patch)
        with pytest.raises(BackupFailed):
            run_on(40)
    assert days(folder) == [0]
    assert not (tmp_path / "backups.draft").exists()
    assert "gave no sound copy" in status().failure
    run_on(40)
    run_on(47)
    assert days(folder) == [40, 47]
    assert status().failure == ""


def test_on_a_tight_disk_the_oldest_give_way_but_never_the_latest(folder, monkeypatch, caplog):
    run_on(0)
    limit_disk(monkeypatch, folder, 3)
    with caplog.at_level(logging.WARNING):
        for day in range(1, 5):
            run_on(day)
    assert days(folder) == [2, 3, 4]
    assert "deleted early" in caplog.text
    limit_disk(monkeypatch, folder, 1)
    with pytest.raises(BackupFailed, match="too little room"):
        run_on(5)
    assert days(folder) == [2, 3, 4], "none is deleted in vain"


def test_many_tries_at_an_upgrade_keep_one_backup_and_push_out_no_other(folder):
    run_on(0)
    with time_machine.travel(MONDAY + 40 * DAY):
        made = [before_upgrade() for _ in range(3)]
    assert days(folder) == [0, 40]
    assert made[-1].exists()


@pytest.mark.parametrize("has_nameless_files", [True, False])
def test_a_move_to_another_disk_is_whole_and_private(tmp_path, monkeypatch, has_nameless_files):
    (there := tmp_path / "there").mkdir()
    (source := tmp_path / "source").write_text("All of it")
    replace, copy, seen = Path.replace, shutil.copyfileobj, []

    def within_a_disk(path, target):
        if path.parent != target.parent:
            raise OSError(errno.EXDEV, "Invalid cross-device link")
        return replace(path, target)

    def watched_copy(original, file):
        seen.append((stat.S_IMODE(os.fstat(file.fileno()).st_mode), len(list(there.iterdir()))))
        copy(original, file)

    monkeypatch.setattr(Path, "replace", within_a_disk)
    monkeypatch.setattr(shutil, "copyfileobj", watched_copy)
    if not has_nameless_files:
        monkeypatch.delattr(os, "O_TMPFILE")
    files.move(source, there / "target")
    assert seen == [(0o600, 0 if has_nameless_files else 1)]
    assert [(file.name, file.read_text()) for file in there.iterdir()] == [("target", "All of it")]
    assert not source.exists()


def test_the_admins_home_says_how_backups_stand(folder, settings):
    boss = signed_in(staff("boss", is_superuser=True))

    def home(day=0):
        with time_machine.travel(MONDAY + day * DAY):
            return plain(boss.get("/admin/").text)

    assert "There is no backup yet." in home()
    run_on(0)
    assert "No cases are waiting. Last backup: 1 Mar 2027, 19:00 UTC" in home(1)
    assert "no backup from the past two days" in home(3)
    shutil.rmtree(folder)
    assert "no backup from the past two days" in home()
    folder.write_text("Not a folder")
    with pytest.raises(BackupFailed):
        run_on(1)
    assert f"The last backup failed. The site cannot write to {folder}" in home()
    assert str(folder) not in signed_in(staff("reader", group="Reviewers")).get("/admin/").text
    settings.BACKUP_DIR = None
    assert "Automatic backups are off" in home()


@pytest.mark.database
def test_the_admins_home_says_whose_job_backups_are_on_postgresql_alone(db):
    home = plain(signed_in(staff("boss", is_superuser=True)).get("/admin/").text)
    assert ("backups are the owner’s job" in home) == (connection.vendor == "postgresql")
