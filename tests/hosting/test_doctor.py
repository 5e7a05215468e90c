"""`icehouse doctor` with no proxy, and its checks of what the site keeps and uses."""

import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta
from threading import Event

import pytest
from django.utils import timezone

from games import bots
from icehouse.hosting import probes
from icehouse.hosting.backup_folder import Backup, Failure, Ledger
from icehouse.hosting.doctor import findings, parts, storage
from icehouse.hosting.doctor.visit import Visit
from tests.support.mail import MailServer
from tests.support.programs import free_port
from tests.support.servers import Server
from tests.support.tls import self_signed


def doctor(site, **variables):
    """Each check's verdict and words."""
    done = site.manage("doctor", "--port", site.port, check=False, **variables)
    lines = [line.split(maxsplit=2) for line in done.stdout.splitlines()]
    assert (done.returncode, done.stderr) == (any(line[0] == "FAIL" for line in lines), "")
    assert "broke off" not in done.stdout
    return {name: f"{verdict} {words}" for verdict, name, words in lines}


def failed(report):
    return {name for name, line in report.items() if line.startswith("FAIL")}


def said(check):
    return " ".join(findings.run(check.__name__, check))


def contents(folder):
    return {file: file.read_bytes() for file in folder.iterdir() if file.is_file()}


@pytest.fixture
def stopped():
    with closing(Server().set_up()) as site:
        yield site


def test_a_site_with_no_settings_is_well(server):
    report = doctor(server)
    assert failed(report) == set(), report
    assert report["socket"].startswith("ok")


def test_an_invited_site_is_well():
    with Server("--no-worker", ICEHOUSE_ACCESS="invited") as site:
        report = doctor(site)
    assert failed(report) == set(), report


def test_where_there_is_no_site_it_makes_none():
    with closing(Server()) as site:
        report = doctor(site)
        assert not site.data_dir.exists()
    assert failed(report) == {"page", "database"}
    assert report["key"] == "skip Mend `database` first."


def test_a_lost_key_and_an_old_database_are_named_and_left_alone(stopped):
    stopped.shell("pass")  # Which records the key.
    (stopped.data_dir / "secret_key").unlink()
    with closing(sqlite3.connect(stopped.data_dir / "icehouse.sqlite3")) as database, database:
        database.execute(
            "DELETE FROM django_migrations WHERE id = (SELECT max(id) FROM django_migrations)"
        )
    before = contents(stopped.data_dir)
    report = doctor(stopped)
    assert failed(report) == {"page", "database", "key"}
    assert "icehouse migrate" in report["database"]
    assert "changekey --lost" in report["key"]
    assert contents(stopped.data_dir) == before


def test_damage_is_found(stopped):
    file = stopped.data_dir / "icehouse.sqlite3"
    with closing(sqlite3.connect(file)) as database:
        [page] = database.execute(
            "SELECT rootpage FROM sqlite_master WHERE name = 'tables_table'"
        ).fetchone()
        [size] = database.execute("PRAGMA page_size").fetchone()
    with file.open("r+b") as opened:
        opened.seek((page - 1) * size)
        opened.write(b"\xff" * size)
    assert "restore a backup" in doctor(stopped)["database"]


def test_postgresql_that_is_there_and_services_that_are_away(postgres):
    with closing(Server(DATABASE_URL=postgres.new_database()).set_up()) as site:
        report = doctor(site)
        assert failed(report) == {"page"}
        assert "your job" in report["backup"]
        nowhere = f"127.0.0.1:{free_port()}"
        away = {
            "DATABASE_URL": f"postgres://a:s3cret@{nowhere}/b",
            "REDIS_URL": f"redis://{nowhere}",
        }
        report = doctor(site, **away)
    assert failed(report) == {"page", "database", "redis"}
    assert "s3cret" not in str(report)


def test_the_probe_answers_only_to_its_secret(client):
    for guess in ("", "0" * 64, "é"):
        assert client.get("/healthz/probe", headers={probes.HEADER: guess}).status_code == 403
    answer = client.get("/healthz/probe", headers={probes.HEADER: probes.secret()})
    assert answer.json()["address"] == "127.0.0.1"


def test_plain_http_fails_only_on_the_internet():
    assert said(Visit("http://games.example.org").https).startswith("FAIL")
    assert said(Visit("http://192.168.1.5:8000").https).startswith("note")


def test_mail_is_tried_and_none_is_sent(settings, tmp_path, monkeypatch):
    tls = self_signed(tmp_path / "certificate.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "certificate.pem"))
    with MailServer(tls, login=("ann", "right")) as smtp:
        smtp.use_in(settings)
        settings.EMAIL_USE_TLS = True
        assert "refused the sender" in said(parts.mail)
        settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "ann", "wrong"
        assert "refused the user or password" in said(parts.mail)
        settings.EMAIL_HOST_PASSWORD = "right"
        assert said(parts.mail).startswith("ok")
    assert smtp.attempts == 0
    assert "Nothing listens" in said(parts.mail)


def test_a_disk_that_is_nearly_full(monkeypatch):
    usage = shutil.disk_usage(".")._replace(free=50_000_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _folder: usage)
    assert said(storage.disk).startswith("FAIL Only 50 MB")


def test_the_last_backup(settings, tmp_path, time_machine):
    settings.DATA_DIR = settings.BACKUP_DIR = tmp_path
    assert said(storage.backup).startswith("note There is none yet")
    (tmp_path / "one").touch()
    Ledger(backups=[Backup(name="one", made_at=timezone.now())]).save()
    assert said(storage.backup).startswith("ok")
    time_machine.move_to(timezone.now() + timedelta(days=3))
    assert said(storage.backup).startswith("FAIL The last is of")
    Ledger(failure=Failure(cause="room", place=tmp_path, detail="9")).save()
    assert said(storage.backup).startswith("FAIL The last attempt failed")
    settings.BACKUP_DIR = None
    assert said(storage.backup).startswith("note ICEHOUSE_BACKUPS is off")


def test_an_engine_that_gives_no_legal_move(monkeypatch):
    monkeypatch.setattr(bots, "choose_move", lambda *_: "nonsense")
    assert said(parts.engine).startswith("FAIL It cannot play")


def test_a_check_that_hangs_or_breaks_is_only_a_failure(monkeypatch):
    assert "ZeroDivisionError" in said(lambda: 1 / 0)
    monkeypatch.setattr(findings, "PATIENCE", 0.01)
    over = Event()
    assert said(over.wait).startswith("FAIL No answer came")
    over.set()
