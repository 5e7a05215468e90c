"""Upgrades to a made-up next release, and the steps that docs/backups.md gives an owner."""

import os
import re
import shlex
import sqlite3
import subprocess
import time
from contextlib import closing

import psycopg
import pytest

from tests.support.programs import ROOT, wait_until
from tests.support.servers import Server

SETTINGS = "from icehouse.settings import *\nINSTALLED_APPS = [*INSTALLED_APPS, 'later']"
MIGRATION = """
import os
from django.db import migrations

class Migration(migrations.Migration):
    dependencies = {dependencies}
    operations = [migrations.{operation}]
"""
STEPS = [
    """RunSQL("UPDATE people_person SET name = 'Changed'")""",
    'RunSQL("ALTER TABLE people_person ADD COLUMN later integer")',
    'RunPython(lambda *_: exec(os.environ.get("FAULT", "")))',
    'RunSQL("CREATE TABLE fourth (id integer)")',
    'RunSQL("CREATE TABLE fifth (id integer)")',
]
ADA = "from icehouse.people.guests import new_guest; new_guest('Ada')"
NAMES = "SELECT name FROM people_person"


@pytest.fixture(scope="module")
def later(tmp_path_factory):
    """The variables that make a command the next release's."""
    folder = tmp_path_factory.mktemp("later")
    (migrations := folder / "later/migrations").mkdir(parents=True)
    (migrations / "__init__.py").touch()
    (folder / "later/__init__.py").touch()
    (folder / "later/settings.py").write_text(SETTINGS)
    for number, operation in enumerate(STEPS):
        before = [("later", f"step{number - 1}")] if number else []
        text = MIGRATION.format(dependencies=before, operation=operation)
        (migrations / f"step{number}.py").write_text(text)
    return {"PYTHONPATH": str(folder), "DJANGO_SETTINGS_MODULE": "later.settings"}


@pytest.fixture
def site():
    with closing(Server().set_up()) as site:
        site.shell(ADA)
        yield site


def backups(site):
    return sorted(site.data_dir.glob("backups/*"))


def stored(site):
    with closing(sqlite3.connect(site.data_dir / "icehouse.sqlite3")) as database:
        return list(database.iterdump())


def names(file):
    with closing(sqlite3.connect(file)) as database:
        return [name for (name,) in database.execute(NAMES)]


def from_the_docs(words):
    """The block of shell that has these words."""
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/backups.md").read_text(), re.DOTALL)
    return next(block for block in blocks if words in block)


def test_an_upgrade_that_fails_or_is_killed_changes_nothing_and_keeps_one_backup(site, later):
    before = stored(site)
    (blocked := site.folder / "blocked").touch()
    line = site.refusal("serve", **later, ICEHOUSE_BACKUPS=blocked)
    assert "was not upgraded, because its backup failed" in line
    site.manage("migrate", check=False, **later, FAULT="1 / 0", ICEHOUSE_BACKUPS="off")
    assert backups(site) == []
    failed = site.manage("serve", check=False, **later, FAULT="1 / 0")
    assert "the database is as it was before" in failed.stderr
    assert site.manage("migrate", check=False, **later, FAULT="os._exit(9)").returncode == 9
    assert stored(site) == before

    said = site.manage("migrate", **later).stdout
    [backup] = backups(site)
    assert str(backup) in said
    assert names(backup) == ["Ada"]
    assert names(site.data_dir / "icehouse.sqlite3") == ["Changed"]


def test_a_change_of_key_that_migrates_puts_the_old_key_in_its_backup(site, later):
    old = (site.data_dir / "secret_key").read_text().strip()
    site.manage("changekey", **later, ICEHOUSE_SECRET_KEY="n" * 50, ICEHOUSE_OLD_SECRET_KEY=old)
    with closing(sqlite3.connect(*backups(site))) as backup:
        assert backup.execute("SELECT key FROM backup_key").fetchone() == (old,)


def test_a_started_site_backs_itself_up_and_the_docs_mend_its_damaged_database(site):
    site.start()
    [backup] = wait_until(lambda: backups(site), "the day's backup")
    site.stop()
    for file in site.data_dir.glob("icehouse.sqlite3*"):
        file.write_text("Not a database at all.")
    assert "and its -wal and -shm files to another folder" in site.refusal("restore", backup)

    steps = from_the_docs("mkdir damaged").replace("NAME", backup.name)
    steps = steps.replace("~/.local/share/icehouse", str(site.data_dir))
    command = f'icehouse() {{ {shlex.join(map(str, site.program))} "$@"; }}\n'
    subprocess.run(["sh", "-ec", command + steps], env=site.env, check=True)
    assert names(site.data_dir / "icehouse.sqlite3") == ["Ada"]
    assert backups(site) == [backup], "a new database needs no backup before its migrations"


def test_on_postgresql_an_upgrade_is_undone_too_and_the_docs_dumps_restore(postgres, later):
    url, other = postgres.new_database(), postgres.new_database()
    with closing(Server(DATABASE_URL=url).set_up()) as site:
        site.shell(ADA)
        assert "as it was" in site.manage("migrate", check=False, **later, FAULT="1 / 0").stderr
        assert backups(site) == []

        (dumps := site.folder / "dumps").mkdir()
        for name, days in {"day-old": 7, "week-old": 35, "week-kept": 28}.items():
            (file := dumps / f"icehouse-{name}.dump").touch()
            os.utime(file, (time.time() - days * 24 * 3600,) * 2)
        script = from_the_docs("#!/bin/sh").replace("postgres://USER:PASSWORD@HOST/NAME", '"$2"')
        assert subprocess.call(["sh", "-c", script, "dump", dumps, url + "_missing"])
        assert len(list(dumps.iterdir())) == 3
        subprocess.run(["sh", "-c", script, "dump", dumps, url], check=True)
        day, _week, kept = sorted(dumps.iterdir())
        assert kept.name == "icehouse-week-kept.dump"

        restore = from_the_docs("--dbname").replace("icehouse-day-DATE.dump", str(day))
        subprocess.run(["sh", "-c", restore], env=os.environ | {"DATABASE_URL": other}, check=True)
    with psycopg.connect(other) as database:
        assert database.execute(NAMES).fetchall() == [("Ada",)]
