"""Nothing runs with a key that is not the database's."""

import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

from tests.releases.visitor import Visitor
from tests.support.programs import ROOT
from tests.support.servers import Server

ANOTHER_KEY = "another key " * 5


def test_with_its_key_gone_or_wrong_the_site_waits_for_the_right_one(redis, tmp_path):
    with Server() as site:
        guest = Visitor(site.url)
        table = guest.post("/new/ambush", name="Ann").headers["Location"]
        site.stop()
        file = site.data_dir / "secret_key"
        shutil.move(file, tmp_path)

        line = site.refusal("serve", "--port", 0)
        assert line.startswith(f"icehouse: {file} is missing")
        assert "Put the right file back" in line
        assert site.refusal("backup", "file") == line
        assert not file.exists()

        line = site.refusal("worker", REDIS_URL=redis.url, ICEHOUSE_SECRET_KEY=ANOTHER_KEY)
        assert line.startswith("icehouse: ICEHOUSE_SECRET_KEY is not this database's secret key.")
        assert ANOTHER_KEY.strip() not in line

        file.write_text(ANOTHER_KEY)
        another_server = [sys.executable, "-c", "import icehouse.asgi"]
        done = subprocess.run(another_server, cwd=ROOT, env=site.env, capture_output=True)
        assert f"{file} is not this database's" in done.stderr.decode()
        site.manage("verify")
        site.manage("tidy", "--help")

        shutil.move(tmp_path / "secret_key", file)
        site.start()
        assert table in guest.get("/games").text


def test_postgresql_refuses_a_second_folder_until_it_has_the_key_even_in_a_race(postgres):
    def start(site):
        with suppress(RuntimeError):
            site.start()

    url = postgres.new_database()
    with ExitStack() as stack, ThreadPoolExecutor() as pool:
        sites = [Server(from_scratch=True, DATABASE_URL=url) for _ in range(2)]
        for site in sites:
            stack.callback(site.close)
        list(pool.map(start, sites))
        [refused] = [site for site in sites if not site.running]
        [line] = refused.log.splitlines()
        assert "secret_key is missing" in line
        assert not (refused.data_dir / "secret_key").exists()

        [running] = [site for site in sites if site.running]
        shutil.copy(running.data_dir / "secret_key", refused.data_dir)
        refused.start()
