import os
import re
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from urllib.parse import urljoin

import httpx
import psycopg
import pytest
from redis import Redis

from icehouse.hosting.addresses import network_addresses
from tests.support.programs import free_port, wait_until
from tests.support.servers import Server, Worker
from tests.support.services import Postgres
from tests.support.sweeps import sampled


@pytest.fixture
def unstarted():
    with closing(Server()) as site:
        yield site


def health(site, **options):
    return httpx.get(f"{site.url}/healthz", timeout=30, **options).status_code


def only_line(done):
    assert done.returncode == 1
    [line] = (done.stdout + done.stderr).splitlines()
    return line


def test_it_sets_itself_up_with_no_configuration():
    with Server(from_scratch=True) as site:
        assert health(site) == 200
        assert f"Icehouse is running at {site.url}\nOnly this computer" in site.log
        with closing(sqlite3.connect(site.data_dir / "icehouse.sqlite3")) as database:
            assert database.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        if os.name == "posix":
            assert (site.data_dir / "secret_key").stat().st_mode & 0o777 == 0o600


def test_pages_are_compressed_and_guarded(server):
    headers = httpx.get(server.url).headers
    assert headers["Content-Encoding"] == "gzip"
    assert headers["Referrer-Policy"] == "same-origin"
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]


def test_debug_is_off_and_other_hosts_are_refused(server):
    response = httpx.get(server.url, headers={"Host": "elsewhere.example"})
    assert response.status_code == 400
    assert "ALLOWED_HOSTS" not in response.text
    assert "'elsewhere.example'. If that is this site, set ICEHOUSE_URL." in server.log


def test_static_files_are_compressed_and_kept_for_ever(server):
    sheet = re.search(r'"(/static/\w{12}/css/base\.css)"', httpx.get(server.url).text)[1]
    script = httpx.get(server.url + urljoin(sheet, "../admin/js/core.js"))
    assert script.headers["Content-Type"].startswith("text/javascript")
    assert script.headers["Content-Encoding"] == "gzip"
    assert "immutable" in script.headers["Cache-Control"]


def test_our_own_static_files_come_in_brotli_to_those_who_read_it(server):
    for asked, given in ("gzip, br", "br"), ("gzip", "gzip"):
        sheet = httpx.get(f"{server.url}/static/css/base.css", headers={"Accept-Encoding": asked})
        assert (sheet.headers["Content-Encoding"], ".brand" in sheet.text) == (given, True)


def test_a_static_file_without_its_release_is_kept_briefly(server):
    response = httpx.get(f"{server.url}/static/css/base.css")
    assert response.headers["Cache-Control"] == "max-age=60, public"
    assert httpx.get(f"{server.url}/static/%2e%2e/%2e%2e/secret_key").status_code == 404


def test_the_address_printed_for_friends_works():
    with Server("--host", "0.0.0.0") as site:
        printed = re.findall(r"Friends on your network can open http://(\S+)", site.log)
        assert printed == [f"{address}:{site.port}" for address in network_addresses()[:1]]
        for host in [*printed, "localhost"]:
            assert health(site, headers={"Host": host}) == 200
        assert health(site, headers={"Host": "elsewhere.example"}) == 400


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
@sampled("postgresql")
def test_servers_may_start_at_once_on_a_new_site(tmp_path, request, database):
    url = request.getfixturevalue("postgres").new_database() if database == "postgresql" else ""
    with ExitStack() as stack, ThreadPoolExecutor() as pool:
        shared = {"ICEHOUSE_DATA_DIR": tmp_path, "DATABASE_URL": url}
        sites = [Server(from_scratch=True, **shared) for _ in range(2)]
        for site in sites:
            stack.callback(site.close)
        for site in pool.map(Server.start, sites):
            assert health(site) == 200
            assert "Traceback" not in site.log


def test_it_outlives_a_restart_of_postgresql():
    with Postgres() as postgres, Server(DATABASE_URL=postgres.url) as site:
        with psycopg.connect(postgres.url) as blocker, ThreadPoolExecutor(10) as pool:
            # Requests that wait on a lock fill the pool, and all those connections then go stale.
            blocker.execute("LOCK django_migrations")
            waiting = [pool.submit(health, site) for _ in range(10)]
            blocker.execute("SELECT pg_sleep(1)")
            blocker.rollback()
        assert {request.result() for request in waiting} == {200}
        postgres.restart()
        assert httpx.get(f"{site.url}/lobby", timeout=30).status_code == 200
        postgres.stop()
        assert health(site) == 503
        postgres.start()
        wait_until(lambda: health(site) == 200, "the next heartbeat")


def test_it_starts_while_redis_is_down(redis):
    redis.stop()
    with Server(REDIS_URL=redis.url) as site:
        assert health(site) == 200
        assert "REDIS_URL does not answer" in site.log


BUSY_AS_IT_CONNECTS = """
import asyncio, sys, time
from icehouse import cli

connect = asyncio.open_connection

async def connect_late(**address):
    asyncio.open_connection = connect
    time.sleep(1.2)
    return await connect(**address)

asyncio.open_connection = connect_late
sys.exit(cli.main())
"""


def test_a_busy_process_does_not_take_redis_for_down(redis):
    program = (sys.executable, "-c", BUSY_AS_IT_CONNECTS)
    with Server(program=program, REDIS_URL=redis.url) as site, Redis.from_url(redis.url) as client:
        wait_until(client.pubsub_channels, "the site to listen")
        assert "Cannot hear" not in site.log


def test_a_taken_port_stops_the_start(server, unstarted):
    line = only_line(unstarted.set_up().manage("serve", "--port", server.port, check=False))
    assert f"Port {server.port} is taken" in line


def test_a_wrong_setting_stops_the_start(unstarted):
    line = only_line(unstarted.manage("serve", check=False, ICEHOUSE_URL="games.example.org"))
    assert line.startswith("icehouse: ICEHOUSE_URL must be an address")


@pytest.mark.parametrize("command", ["serve", "migrate"])
def test_an_unreachable_database_stops_the_start(unstarted, command):
    url = f"postgres://me:hunter2@127.0.0.1:{free_port()}/site"
    line = only_line(unstarted.manage(command, check=False, DATABASE_URL=url))
    assert line.startswith("icehouse: Cannot use the database of DATABASE_URL: connection")
    assert "hunter2" not in line


def test_a_damaged_database_stops_the_start(unstarted, tmp_path):
    (tmp_path / "icehouse.sqlite3").write_text("Not a database at all.")
    line = only_line(unstarted.manage("serve", check=False, ICEHOUSE_DATA_DIR=tmp_path))
    assert line.endswith("icehouse.sqlite3: file is not a database")


def test_without_migrating_it_needs_a_migrated_database(unstarted):
    assert "icehouse migrate" in only_line(unstarted.manage("serve", "--no-migrate", check=False))


def test_a_worker_needs_redis(unstarted):
    assert "needs REDIS_URL" in only_line(unstarted.manage("worker", check=False))


def test_a_worker_shows_that_it_is_alive_and_stops_when_asked(redis, tmp_path):
    with closing(Worker("--touch", tmp_path / "alive", REDIS_URL=redis.url)) as worker:
        worker.set_up().start()
        assert (tmp_path / "alive").exists()
        assert worker.stop() == 0
        assert "Traceback" not in worker.log


def test_the_deployment_check_is_clean_under_https(unstarted):
    done = unstarted.manage(
        "check", "--deploy", "--fail-level=WARNING", ICEHOUSE_URL="https://games.example.org"
    )
    assert "no issues" in done.stdout
