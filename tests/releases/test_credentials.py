"""The short-lived links of 0.2.0 outlive the upgrade, and a browser can still show its secrets.

0.2.0 made those in the JSON file on its kept site, a day after that was kept. `stored` is what it
wrote to the database. Cookies, device links and API tokens are in `test_stored_sites.py`.
"""

import json
import os
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import httpx
import pytest

from tests.releases.community import ask
from tests.releases.visitor import Visitor
from tests.support.servers import Server
from tests.support.services import load
from tests.support.sweeps import sampled

MADE = json.loads(Path(__file__).with_name("0.2.0-credentials.json").read_bytes())
TRAVEL = "import time, time_machine; time_machine.travel(time.time() - {seconds}).start()"


@pytest.fixture(params=["sqlite", "postgresql"])
def site(request, release, tmp_path):
    seconds = time.time() - release.made_at - 24 * 3600 - 60
    (tmp_path / "sitecustomize.py").write_text(TRAVEL.format(seconds=seconds))
    path = os.pathsep.join(filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")]))
    stored = ";".join(MADE["stored"])
    with closing(Server(PYTHONPATH=path)) as site:
        shutil.copytree(release.folder / "data", site.data_dir)
        if request.param == "sqlite":
            with closing(sqlite3.connect(site.data_dir / "icehouse.sqlite3")) as database:
                database.executescript(stored)
        else:
            postgres = request.getfixturevalue("postgres")
            site.env["DATABASE_URL"] = url = postgres.new_database()
            load(url, (release.folder / "postgresql.sql").read_bytes())
            load(url, f"SET TIME ZONE 'UTC'; {stored}".encode())
        yield site.start()


@pytest.mark.parametrize(
    "release", [Path(__file__).with_name("0.2.0.zip")], ids=["0.2.0"], indirect=True
)
@sampled("sqlite-0.2.0")
def test_links_work_once_and_secrets_are_shown_again(site, release):
    guest, member = release.pages["guest"], release.pages["member"]
    browser = Visitor(site.url, guest["cookies"])
    assert release.pages["device_link"] in browser.get("/account/link").text
    assert MADE["token"] in browser.get("/account/token").text
    assert ask(site.url, MADE["token"], "me")["name"] == guest["name"]

    owners = {"sign_in_link": member["name"], "app_link": guest["name"], "reset_link": "Waiter"}
    for link, name in owners.items():
        assert f"Are you {name}?" in httpx.get(site.url + MADE[link]).text
        (visitor := Visitor(site.url)).post(MADE[link])
        assert f"<h1>{name}</h1>" in visitor.get("/account").text
        assert "Are you" not in httpx.get(site.url + MADE[link]).text
