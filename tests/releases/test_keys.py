"""A release that kept no record of its key is not upgraded with a wrong one."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.support.servers import Server
from tests.support.services import load
from tests.support.sweeps import sampled

ANOTHER_KEY = "another key " * 5


@pytest.fixture
def site():
    with closing(Server()) as site:
        yield site


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
@sampled("0.2.0-sqlite", "0.2.0-postgresql")
def test_only_the_key_of_its_sessions_is_adopted(release, site, request, database):
    shutil.copytree(release.folder / "data", site.data_dir)
    if database == "postgresql":
        postgres = request.getfixturevalue("postgres")
        site.env["DATABASE_URL"] = url = postgres.new_database()
        load(url, (release.folder / "postgresql.sql").read_bytes())
    (site.data_dir / "secret_key").write_text(ANOTHER_KEY)
    assert "is not this database's" in site.refusal("serve", "--port", 0)

    shutil.copy(release.folder / "data/secret_key", site.data_dir)
    assert "Applying hosting.0001" in site.manage("migrate").stdout


def test_with_no_sessions_to_tell_a_key_that_is_missing_is_still_refused(release, site):
    shutil.copytree(release.folder / "data", site.data_dir)
    with closing(sqlite3.connect(site.data_dir / "icehouse.sqlite3")) as database, database:
        database.execute("DELETE FROM django_session")
    (site.data_dir / "secret_key").unlink()
    assert "secret_key is missing" in site.refusal("migrate")


@sampled("0.2.0")
def test_a_backup_that_was_given_a_wrong_key_restores_and_waits_for_the_right_one(release, site):
    backup = shutil.copy(release.folder / "site.backup", site.folder)
    with closing(sqlite3.connect(backup)) as database, database:
        database.execute("UPDATE backup_key SET key = ?", [ANOTHER_KEY])
    assert "but it holds a wrong key" in site.refusal("restore", backup)
    shutil.copy(release.folder / "data/secret_key", site.data_dir)
    site.manage("migrate")
