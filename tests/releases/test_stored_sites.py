"""What people stored with an earlier release opens whole, and they play on."""

import os
import shutil
import subprocess
import time
from contextlib import closing
from random import Random

import httpx
import pytest

from games.records import read_one
from tests.api.remote import Remote, hear
from tests.releases.visitor import Visitor, play_out
from tests.support.programs import wait_until
from tests.support.servers import Server

#: Or else the kept sessions, invites and games would one day have expired.
A_DAY_LATER = "import time, time_machine; time_machine.travel(time.time() - {seconds}).start()"
#: As the worker soon would.
PACK = """
from django.core.management import call_command
from icehouse.tables.models import Pack
call_command("tidy")
print(Pack.objects.exists())
"""


@pytest.fixture(
    scope="module",
    params=["sqlite in place", "sqlite restored", "postgresql in place", "postgresql restored"],
)
def site(request, release, tmp_path_factory):
    folder = tmp_path_factory.mktemp("upgraded")
    seconds = time.time() - release.made_at - 24 * 3600
    (folder / "sitecustomize.py").write_text(A_DAY_LATER.format(seconds=seconds))
    path = os.pathsep.join(filter(None, [str(folder), os.environ.get("PYTHONPATH")]))
    postgres = request.getfixturevalue("postgres") if "postgresql" in request.param else None
    url = postgres.new_database() if postgres else ""
    with closing(Server(DATABASE_URL=url, PYTHONPATH=path)) as site:
        if "restored" in request.param:
            site.manage("restore", release.folder / "site.backup")
        else:
            shutil.copytree(release.folder / "data", site.data_dir)
            if postgres:
                load = ["--set=ON_ERROR_STOP=1", "--file", release.folder / "postgresql.sql"]
                subprocess.run([postgres.tool("psql"), *load, url], check=True)
        assert site.start().shell(PACK).endswith("True")
        yield site
        site.manage("verify")
        assert "Traceback" not in site.log, site.log


@pytest.fixture
def tables(site, release):
    with httpx.Client(base_url=f"{site.url}/api/v1/", timeout=60) as http:
        yield {name: Kept(http, **kept) for name, kept in release.tables.items()}


class Kept(Remote):
    """A table that is already there, with what the release said of it."""

    def __init__(self, http, opened, tokens, seen_by_seat_1, record):
        self.http, self.opened, self.id = http, opened, opened["id"]
        self.tokens = {int(seat): token for seat, token in tokens.items()}
        self.then, self.record = seen_by_seat_1, read_one(record)


def as_in(old, new):
    """`new`, without the fields that were added since `old`."""
    if isinstance(old, dict) and isinstance(new, dict) and old:
        return {name: as_in(old[name], new[name]) for name in old if name in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [as_in(*pair) for pair in zip(old, new, strict=True)]
    return new


def test_every_table_is_as_it_was_and_plays_on(site, tables):
    for name, table in tables.items():
        now, then = table.read(1), table.then
        if then["clock"]:  # The day for which the site was down is given back.
            assert now["clock"]["left"] == pytest.approx(then["clock"]["left"], abs=300)
            now["clock"]["left"] = then["clock"]["left"]
        assert as_in(then, now) == then, name
        assert read_one(table.ask("GET", "/record").text).position == table.record.position
        Visitor(site.url).get(f"/t/{table.id}")

    for sealing in (tables["sealed order"], tables["running antshouse"]):
        assert sealing.then["sealed"]
        assert f"1:{sealing.then['sealed']}" in play_out(sealing, Random(0), moves=1)["last_moves"]
    assert play_out(tables["running ambush"], Random(0))["status"] == "over"
    assert play_out(tables["running quicksand"], Random(0), moves=2)["turn"] == 7
    assert tables["draw offered"].ask("POST", "/offers", 2, offer="draw").json()["status"] == "over"

    against = tables["against a bot"]
    play_out(against, Random(0), moves=1)
    wait_until(lambda: against.read()["turn"] == 4, "the bot")

    waiting = tables["open"]
    assert waiting.join(invite=waiting.opened["invite"], name="Bob").status_code == 201
    with waiting.stream(1) as socket:
        socket.send('{"turn": 0, "move": "Sb3"}')
        wait_until(lambda: hear(socket)["last_moves"] == ["1:Sb3"], "the move")

    for seat in (1, 2):
        rematch = tables["resigned"].ask("POST", "/offers", seat, offer="rematch").json()["rematch"]
    tables["resigned"].id = rematch
    assert tables["resigned"].read(1)["seat"] == 2


def test_people_are_still_themselves_and_play_on(site, release):
    pages, table = release.pages, release.pages["table"]
    guest = Visitor(site.url, pages["guest"]["cookies"])
    member, other_device = Visitor(site.url), Visitor(site.url)
    member.post("/sign-in", **pages["member"])
    other_device.post(pages["device_link"])
    for visitor, who in ((guest, "guest"), (member, "member"), (other_device, "guest")):
        assert pages[who]["name"] in visitor.get("/account").text
        assert table in visitor.get("/games").text
        assert pages["chat"] in visitor.get(table).text
    guest.post(table, turn=2, move="Sc3")
    member.post(table, turn=3, move="Sd4")
    assert guest.get(table.replace("/t/", "/api/v1/tables/")).json()["last_moves"] == ["2:Sd4"]


def test_an_import_and_a_review_are_still_there(site, release):
    visitor, imported = Visitor(site.url), release.pages["import"]
    assert visitor.get(imported).status_code == 200
    record = read_one(visitor.get(imported.rpartition("/")[0] + ".ice").text)
    assert record.position == read_one(release.tables["finished quicksand"]["record"]).position
    review = visitor.get(release.pages["review"]).text
    assert "/analysis/" in review
    assert "<progress" not in review
