"""Opening a table and taking a seat."""

import hashlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from icehouse.guards import limits
from icehouse.people.models import Person
from icehouse.tables.models import Table
from tests.api.remote import Remote, refused


def post(client, route, **body):
    return client.post(f"/api/v1/{route}", body, content_type="application/json")


def test_a_new_table_gives_a_page_to_watch_and_an_invite(http):
    answer = http.post("tables", json={"game": "ambush", "name": "Ann"})
    opened = answer.json()
    assert answer.status_code == 201
    assert set(opened) == {"id", "url", "invite", "invite_url", "seat", "token"}
    assert opened["invite_url"].endswith(f"/{opened['id']}/{opened['invite']}")
    assert opened["invite"] not in opened["url"]
    assert "Set-Cookie" not in answer.headers
    assert "no-store" in answer.headers["Cache-Control"]
    assert all("Ann" in http.get(opened[page]).text for page in ("url", "invite_url"))


def test_the_host_sits_at_random_unless_a_seat_is_chosen(http):
    def seats(**fields):
        body = {"game": "ambush", **fields}
        return (http.post("tables", json=body).json()["seat"] for _ in range(40))

    for fields in ({}, {"seat": "random"}, {"seat": None}):
        assert all(seat in seats(**fields) for seat in (1, 2))
    assert set(seats(seat=2)) == {2}


def test_a_table_is_set_up_as_asked(http):
    clock = {"initial": 60, "increment": 0.5}
    options = {"route": "one-way", "start": "corners", "weapons": "open"}
    table = Remote(http, "antshouse", 1, seats=3, clock=clock, bots={"3": "easy"}, **options).read()
    assert (table["status"], table["waiting"], table["seats"]) == ("open", [], 3)
    assert table["options"] == options
    assert table["clock"] == clock | {"per_move": False, "left": [60, 60, 60], "running": []}
    assert [bool(player.pop("person")) for player in table["players"]] == [True, False]
    assert table["players"] == [
        {"seat": 1, "name": "Ann", "bot": None, "program": False},
        {"seat": 3, "name": "Computer (easy)", "bot": "easy", "program": False},
    ]


def test_the_game_starts_when_the_last_seat_fills(http):
    remote = Remote(http, present=1)
    answer = remote.join(invite=remote.opened["invite"], name="Bob")
    assert (answer.status_code, answer.json()["seat"]) == (201, 2)
    assert (remote.read()["status"], remote.read()["waiting"]) == ("playing", [1])
    assert "taken" in refused(remote.join(invite=remote.opened["invite"]), 409)


@pytest.mark.parametrize("body", [{}, {"name": "Eve"}, {"invite": "wrong"}, {"invite": "é\0"}])
def test_a_seat_needs_the_invite_unless_it_is_open_to_anyone(http, body):
    assert "invite" in refused(Remote(http, present=1).join(**body), 403)
    assert Remote(http, present=1, open_to_anyone=True).join(**body).status_code == 201


def test_a_crowd_fills_each_seat_once(http):
    remote = Remote(http, "antshouse", present=1, seats=4)
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda _: remote.join(invite=remote.opened["invite"]), range(8)))
    assert sorted(answer.status_code for answer in answers) == [201] * 3 + [409] * 5
    assert {answer.json().get("seat") for answer in answers} == {2, 3, 4, None}


def test_only_a_tokens_hash_is_stored(client, db):
    token = post(client, "tables", game="ambush", listed=True).json()["token"]
    assert (
        Person.objects.get().credentials.get().fingerprint
        == hashlib.sha256(token.encode()).hexdigest()
    )
    assert Table.objects.get().listed


def test_a_refusal_leaves_no_player_or_table_behind(client, db):
    table_id = post(client, "tables", game="ambush").json()["id"]
    refused(post(client, "tables", game="ambush", seat=1, bots={"1": "easy"}), 422)
    refused(post(client, f"tables/{table_id}/seats", invite="wrong"), 403)
    refused(post(client, "tables/aaaaaaaaaaaa/seats", invite="wrong"), 404)
    assert (Person.objects.count(), Table.objects.count()) == (1, 1)


@pytest.mark.parametrize("name", ["NEW_TABLES", "BOT_GAMES", "NEW_GUESTS"])
def test_new_tables_are_limited(client, db, rate_limits, monkeypatch, name):
    monkeypatch.setattr(limits, name, replace(getattr(limits, name), rate="1 per hour"))
    assert post(client, "tables", game="ambush", seat=1, bots={"2": "easy"}).status_code == 201
    answer = post(client, "tables", game="ambush", seat=1, bots={"2": "easy"})
    assert "Try again in" in refused(answer, 429)


def test_new_players_are_limited(client, db, rate_limits, monkeypatch):
    monkeypatch.setattr(limits, "NEW_GUESTS", replace(limits.NEW_GUESTS, rate="1 per hour"))
    opened = post(client, "tables", game="ambush").json()
    refused(post(client, f"tables/{opened['id']}/seats", invite=opened["invite"]), 429)


def test_commands_are_limited(client, db, rate_limits, monkeypatch):
    monkeypatch.setattr(limits, "COMMANDS", replace(limits.COMMANDS, rate="1 per hour"))
    opened = post(client, "tables", game="ambush", seat=1, bots={"2": "easy"}).json()
    client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {opened['token']}"
    assert post(client, f"tables/{opened['id']}/moves", turn=0, move="Sa1").status_code == 200
    refused(post(client, f"tables/{opened['id']}/moves", turn=0, move="Sa1"), 429)
    refused(client.delete(f"/api/v1/tables/{opened['id']}/moves/0"), 429)
    refused(post(client, f"tables/{opened['id']}/offers", offer="takeback"), 429)
