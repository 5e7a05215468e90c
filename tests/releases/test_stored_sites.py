"""What people stored with an earlier release opens whole, and they play on."""

import os
import shutil
import time
from contextlib import closing
from csv import DictReader
from random import Random

import httpx
import pytest

from games.records import read_one
from tests.api.remote import Remote, hear
from tests.releases.community import ROUNDS, ask, play_round
from tests.releases.visitor import Visitor, play_out
from tests.support.programs import wait_until
from tests.support.servers import Server
from tests.support.services import load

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
                load(url, (release.folder / "postgresql.sql").read_bytes())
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
    assert "The review is ready" in review
    assert "<progress" not in review


def test_nobody_can_claim_a_game_or_has_lost_a_challenge_by_the_day_of_the_upgrade(site, community):
    waiting = community.waiting_to_claim
    page = Visitor(site.url, waiting["cookies"]).get(waiting["table"]).text
    assert "you may claim the game" in page
    assert "Claim the game" not in page
    read = f"find_table({waiting['table'][3:]!r}).patience.left[0]"
    left = site.shell(f"from icehouse.tables.selectors import find_table; print({read})")
    assert 10 * 60_000 < int(left) < 15 * 60_000 - 20_000, "what was spent of it stays spent"
    ann, table = next(iter(community.people.values())), f"tables/{community.challenge['id']}"
    ask(site.url, ann, f"{table}/seats", {})
    assert ask(site.url, ann, table)["status"] == "playing"


def test_matches_keep_the_scoring_that_they_began_with(site, community):
    for name, match in community.matches.items():
        hana = Visitor(site.url, match["cookies"])
        if name == "running":
            assert "Resign this game?" in hana.get(match["table"]).text
            hana.post(match["table"], action="resign")
        assert "Hana wins the match" in hana.get(match["table"]).text


def test_ratings_stay_and_a_forfeit_is_in_no_record(site, community):
    for person, ratings in community.ratings.items():
        assert ask(site.url, None, f"people/{person}")["ratings"] == ratings
    (fay, gus), event = community.forfeit["people"], community.forfeit["event"]
    assert as_in(event, ask(site.url, fay["token"], f"events/{event['id']}")) == event
    record = ask(site.url, fay["token"], f"people/{gus['id']}")["record"]
    assert record == {"wins": 0, "draws": 0, "losses": 0}
    assert "Ratings that changed: 0" in site.manage("rerate").stdout


def test_events_keep_the_scoring_that_they_began_with(site, community):
    reader, people, events = Visitor(site.url), community.people, community.events
    reader.post(community.club_invite, name="Late reader")
    organiser = next(iter(people.values()))

    def standings(name):
        return reader.get(f"/e/{events[name]['id']}/standings.csv").text

    def byes_in_buchholz(name):
        """Of five players: what all their tie-breaks hold beyond their opponents' points."""
        event = ask(site.url, organiser, f"events/{events[name]['id']}")
        points = {each["person"]: each["points"] for each in event["standings"]}
        tables = (ask(site.url, None, f"tables/{table['id']}") for table in event["tables"])
        met = sum(points[seat["person"]] for table in tables for seat in table["players"])
        return sum(float(row["buchholz"]) for row in DictReader(standings(name).splitlines())) - met

    for name in events:  # Later releases add columns at the end.
        now, then = standings(name).splitlines(), community.standings[name].splitlines()
        assert all(f"{new},".startswith(f"{old},") for new, old in zip(now, then, strict=True))
    play_round(site.url, people, events["running"]["id"], ROUNDS)
    assert byes_in_buchholz("running") == 0
    ask(site.url, organiser, f"events/{events['open']['id']}/start", {})
    for number in range(1, ROUNDS + 1):
        play_round(site.url, people, events["open"]["id"], number)
    assert byes_in_buchholz("open") > 0


def test_a_link_in_an_old_mail_still_unsubscribes(site, community):
    link = community.unsubscribe["path"]
    assert Visitor(site.url).get(link).text != Visitor(site.url).post(link).text
    muted = "from icehouse.notices.models import Preferences as P; print(P.objects.get().muted)"
    assert "mail:move" in site.shell(muted)
