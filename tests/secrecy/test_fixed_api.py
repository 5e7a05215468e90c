"""On a real server, the API keeps a fixed step secret, and a restart loses nothing."""

import json
import re
from contextlib import ExitStack, contextmanager

import httpx
import pytest

from tests.api.remote import Remote, hear
from tests.secrecy.twins import FIRST_ROUND, OPTIONS, OTHERS, OWNER, STEPS
from tests.support.servers import Server
from tests.support.sweeps import sampled


@contextmanager
def api_of(server):
    with httpx.Client(base_url=f"{server.url}/api/v1/", timeout=30) as http:
        yield http


def lay(http):
    return Remote(http, "antshouse", seats=3, **OPTIONS).play(FIRST_ROUND)


def all_that_others_see(http, step, rest):
    remote = lay(http)
    steps_turn, seen = remote.read()["turn"], []
    ids = [remote.id, *(player["person"] for player in remote.read()["players"])]

    def ask(*request, **body):
        answer = remote.ask(*request, **body)
        seen.append([answer.status_code, answer.text])

    with ExitStack() as stack:
        streams = [stack.enter_context(remote.stream(seat, "?legal=1")) for seat in OTHERS]
        seen += map(hear, streams)
        for move in f"2:{step} 1:c3 3:c6 {rest}".split():
            remote.play(move)
            seen += map(hear, streams)
            for seat in OTHERS:
                ask("GET", "?legal=1", seat)
                ask("GET", "/record", seat)
    for seat in OTHERS:
        with remote.stream(seat) as latecomer:
            seen.append(hear(latecomer))
        ask("POST", "/seats", seat, invite=remote.opened["invite"])
        ask("DELETE", f"/moves/{steps_turn}", seat)
        ask("POST", "/offers", seat, offer="takeback")
        for guess in STEPS:
            ask("POST", "/moves", seat, turn=steps_turn, move=guess)
    return re.sub("|".join(ids), "ID", json.dumps(seen))


@pytest.mark.parametrize("rest", ["2:We5 3:Gf6", "2:We5 2:leave 3:Ge5", "3:leave 2:pass"])
@sampled("2:We5 2:leave 3:Ge5")
def test_twins_look_the_same(server, rest):
    with api_of(server) as http:
        one, other = (all_that_others_see(http, step, rest) for step in STEPS)
    assert one == other


def test_a_round_as_its_players_see_it_across_a_crash():
    with Server() as server:
        with api_of(server) as http:
            remote = lay(http)
            turn = remote.read()["turn"]
            table = remote.play("2:f6 1:c3 3:c6").read(OWNER)
            assert (table["turn"], table["waiting"], table["last_moves"]) == (turn + 1, [2], [])
            assert remote.ask("DELETE", f"/moves/{turn + 1}", OWNER).status_code == 409
            before = [remote.play("2:We5").read(1), remote.read(OWNER), remote.read()]
        server.kill()
        server.start()
        with api_of(server) as remote.http:
            after = [remote.read(1), remote.read(OWNER), remote.read()]
            assert [table.get("sealed") for table in after] == ["c3", "f6", None]
            for field in ("turn", "waiting", "last_moves", "position"):
                assert [table[field] for table in after] == [table[field] for table in before]
            assert (after[0]["last_moves"], after[0]["waiting"]) == (["2:We5"], [3])
            assert after[0]["position"]["aimed"] == {"e5": "2W"}
            table = remote.play("3:pass 1:pass").read(OWNER)
    assert table["last_moves"] == ["1:c3", "2:f6", "3:c6", "2:We5", "3:pass", "1:pass"]
    assert (table["turn"], table.get("sealed"), table["position"]["aimed"]) == (turn + 4, None, {})
    assert table["position"]["board"] == {"c3": "1A", "c6": "3A", "d4": "1C", "g7": "2A"}
