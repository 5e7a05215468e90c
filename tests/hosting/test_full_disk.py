"""A limit on the size of files stands in for a full disk, which only root could arrange."""

import resource
import sys
from contextlib import closing

import httpx
import psutil
import pytest

from tests.api.remote import Remote, refused
from tests.support.programs import ROOT, wait_until
from tests.support.servers import Server

DISK_IS_FULL = "The site’s disk is full or failing, so nothing was saved. Tell its admin."
ROOM_FOR_A_LOG = 40_000
ON_A_FULL_DISK = (
    sys.executable,
    "-Bc",
    f"import resource, sys; resource.setrlimit(resource.RLIMIT_FSIZE, ({ROOM_FOR_A_LOG},) * 2); "
    f"sys.path.insert(0, {str(ROOT)!r}); from icehouse.cli import main; sys.exit(main())",
)


@pytest.fixture(scope="module")
def site():
    with Server() as site:
        yield site


def failure(site, *arguments, **variables):
    with closing(Server(program=ON_A_FULL_DISK, ICEHOUSE_DATA_DIR=site.data_dir)) as cramped:
        done = cramped.manage(*arguments, check=False, **variables)
    assert done.returncode == 1
    [line] = done.stderr.splitlines()
    return line


def test_players_and_monitors_are_told_and_play_resumes_when_there_is_room(site):
    def health():
        return httpx.get(f"{site.url}/healthz", timeout=30).status_code

    process = psutil.Process(site.pid)
    usual = process.rlimit(resource.RLIMIT_FSIZE)
    with httpx.Client(base_url=f"{site.url}/api/v1/", timeout=30) as http:
        table = Remote(http)
        process.rlimit(resource.RLIMIT_FSIZE, (ROOM_FOR_A_LOG, usual[1]))
        try:
            assert refused(table.move(1, "Sa1"), 503) == DISK_IS_FULL
            token = {"Cookie": f"csrftoken={'a' * 32}", "X-CSRFToken": "a" * 32}
            page = httpx.post(f"{site.url}/new/ambush", headers=token, timeout=30)
            assert (page.status_code, DISK_IS_FULL in page.text) == (503, True)
            wait_until(lambda: health() == 503, "the health check to fail")
        finally:
            process.rlimit(resource.RLIMIT_FSIZE, usual)
        assert table.play("1:Sa1").read()["turn"] == 1
    wait_until(lambda: health() == 200, "the health check to pass")
    assert "Traceback" not in site.log


def test_a_backup_blames_its_own_disk_and_leaves_nothing(site, tmp_path):
    target = tmp_path / "site.backup"
    assert f"Cannot write {target}: its disk is full" in failure(site, "backup", target)
    assert list(tmp_path.iterdir()) == []


def test_a_start_with_no_room_for_its_static_files_stops_in_one_line(site, tmp_path):
    (site.data_dir / "static").rename(tmp_path / "static")
    try:
        line = failure(site, "serve", "--port", 0, "--no-migrate")
        assert line.startswith("icehouse: Cannot use ")
        assert line.endswith(": File too large.")
        assert list((site.data_dir / "static").iterdir()) == []
    finally:
        (tmp_path / "static").replace(site.data_dir / "static")
