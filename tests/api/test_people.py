"""Lasting identities: personal tokens, challenges, and the stream of what waits."""

import subprocess
import sys

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.api.remote import Remote, hear, refused
from tests.support.programs import ROOT, wait_until


class Someone:
    def __init__(self, http, name, **fields):
        self.http = http
        made = http.post("people", json={"name": name, **fields})
        assert made.status_code == 201, made.text
        self.id, self.url, self.token = (made.json()[key] for key in ("id", "url", "token"))
        self.headers = {"Authorization": f"Bearer {self.token}"}

    def ask(self, method, route, **body):
        return self.http.request(method, route, json=body or None, headers=self.headers)

    def open(self, **fields):
        opened = self.ask("POST", "tables", **{"game": "ambush", "seat": 1} | fields)
        return opened.raise_for_status().json()

    @property
    def me(self):
        return self.ask("GET", "me").raise_for_status().json()

    def stream(self, route="me"):
        address = self.http.base_url.copy_with(scheme="ws")
        return connect(f"{address}{route}/stream", additional_headers=self.headers)


@pytest.fixture
def ada(http):
    return Someone(http, "Ada")


@pytest.fixture
def bob(http):
    return Someone(http, "Bob")


def test_a_personal_token_seats_its_owner_and_plays_wherever_they_sit(http, ada):
    first, other = ada.open(name="Ignored"), Remote(http, present=1)
    for _ in range(2):
        seated = ada.ask("POST", f"tables/{other.id}/seats", invite=other.opened["invite"])
        assert seated.json() == {"seat": 2, "token": ada.token}
    other.play("1:Sa1")
    facts = [(t["id"], t["status"], t["seat"], t["your_move"]) for t in ada.me["tables"]]
    assert facts == [(other.id, "playing", 2, True), (first["id"], "open", 1, False)]
    table = ada.ask("POST", f"tables/{other.id}/moves", turn=1, move="leave").json()
    assert [player["name"] for player in table["players"]] == ["Ann", "Ada"]
    assert table["players"][1]["person"] == ada.id
    assert [table["id"] for table in ada.me["tables"]] == [first["id"]]
    refused(ada.ask("GET", f"tables/{Remote(http).id}"), 401)


def test_a_seats_token_is_no_personal_token(http):
    remote = Remote(http)
    refused(http.get("me", headers=remote.headers(1)), 401)
    refused(http.get("me"), 401)
    again = http.post("tables", json={"game": "ambush"}, headers=remote.headers(1))
    assert again.json()["token"] != remote.tokens[1]


def test_a_challenge_keeps_its_seat_until_it_is_accepted(http, ada, bob):
    opened = ada.open(challenge=[bob.id], rated=True, clock={"days": 3})
    table = f"tables/{opened['id']}"
    assert bob.me["challenges"] == [{"table": opened["id"], "from": ada.id, "game": "ambush"}]
    refused(http.post(f"{table}/seats", json={"invite": opened["invite"]}), 403)
    refused(Someone(http, "Eve").ask("POST", f"{table}/seats"), 403)
    terms = bob.ask("GET", table).json()
    assert (terms["rated"], terms["clock"]["initial"], "seat" in terms) == (True, 3 * 86400, False)
    assert bob.ask("POST", f"{table}/seats").json()["seat"] == 2
    assert (bob.me["challenges"], ada.me["tables"][0]["your_move"]) == ([], True)


def test_a_person_has_ratings_and_a_record_against_whoever_asks(http, ada, bob):
    table = f"tables/{ada.open(challenge=[bob.id], rated=True)['id']}"
    bob.ask("POST", f"{table}/seats")
    for turn, (player, move) in enumerate([(ada, "Sa1"), (bob, "Sb2"), (ada, "leave")]):
        player.ask("POST", f"{table}/moves", turn=turn, move=move).raise_for_status()
    wait_until(lambda: http.get(f"people/{bob.id}").json()["ratings"], "the rating")
    winner, loser = http.get(f"people/{bob.id}").json(), bob.ask("GET", f"people/{ada.id}").json()
    won, lost = winner["ratings"]["ambush"], loser["ratings"]["ambush"]
    assert (won["games"], won["provisional"], won["rating"] > lost["rating"]) == (1, True, True)
    assert ("record" in winner, loser["record"]) == (False, {"wins": 1, "draws": 0, "losses": 0})
    assert "Ada" in http.get(ada.url).text
    refused(http.get("people/nobody"), 404)


def test_declining_and_standing_up(http, ada, bob):
    table = f"tables/{ada.open(challenge=[bob.id])['id']}"
    assert bob.ask("DELETE", f"{table}/seats").json()["ending"] == "declined"
    assert bob.me["challenges"] == ada.me["tables"] == []
    assert Remote(http).ask("DELETE", "/seats", 2).json()["status"] == "open"
    refused(Remote(http).play("1:Sa1").ask("DELETE", "/seats", 2), 409)


def test_rated_seats_and_challenges_need_a_personal_token(http, ada):
    for fields in ({"rated": True}, {"challenge": [ada.id]}):
        refused(http.post("tables", json={"game": "ambush"} | fields), 401)
    opened = ada.open(rated=True)
    refused(http.post(f"tables/{opened['id']}/seats", json={"invite": opened["invite"]}), 401)
    assert ada.me["tables"][0]["status"] == "open"


def test_revoking_a_token_ends_its_requests_and_its_streams(ada):
    table = f"tables/{ada.open(bots={'2': 'random'})['id']}"
    with ada.stream() as mine, ada.stream(table) as playing:
        assert (hear(mine), hear(playing)["seat"]) == (ada.me, 1)
        assert ada.ask("DELETE", "me/token").status_code == 204
        for socket in (mine, playing):
            with pytest.raises(ConnectionClosed, match="4401"):
                [hear(socket) for _ in range(5)]
    refused(ada.ask("GET", "me"), 401)
    refused(ada.ask("POST", "tables", game="ambush"), 401)


def test_the_resident_bot_is_offered_while_connected_and_plays_a_challenge(server, http, ada):
    robot = Someone(http, "Robot", program=True)

    def is_offered():
        return robot.id in http.get(f"{server.url}/lobby").text

    assert not is_offered()
    bot = subprocess.Popen([sys.executable, ROOT / "docs" / "resident.py", server.url, robot.token])
    try:
        wait_until(is_offered, "the program in the lobby")
        address = f"tables/{ada.open(challenge=[robot.id])['id']}"
        with ada.stream(address) as socket:
            while hear(socket)["status"] != "over":
                table = ada.ask("GET", f"{address}?legal=1").json()
                if table["waiting"] == [1]:
                    move = table["position"]["legal"]["1"][0]
                    ada.ask("POST", f"{address}/moves", turn=table["turn"], move=move)
        robot.ask("DELETE", "me/token")
        assert bot.wait(timeout=30) == 1
        wait_until(lambda: not is_offered(), "the program to leave the lobby")
    finally:
        bot.kill()
