"""Twin games, which differ only in seat 1's sealed move, look the same to everyone else."""

import json
import re
from contextlib import ExitStack

import pytest

from icehouse.api.routes import api
from tests.api.remote import Remote, hear
from tests.support.sweeps import sampled

ANTS = "1:Ad1 2:Ad8 3:Aa4"
# What is played first, and the two moves that seat 1 might then seal.
TWINS = {
    "a step": (ANTS, "d2", "e1"),
    "a weapon": (ANTS, "d2", "d2,Wd7"),
    "a throw": (f"{ANTS} 1:d2 2:d7 3:b4 1:d3 2:d6 3:c4 1:d4 2:e6 3:d4", "rock", "paper"),
}


def without_ids(seen, remote):
    ids = [remote.id, *(player["person"] for player in remote.read()["players"])]
    return re.sub("|".join(ids), "ID", json.dumps(seen))


def all_that_others_see(http, opening, secret, guesses):
    """Every answer that the other seats and a spectator get, by every route."""
    remote = Remote(http, "antshouse", seats=3).play(opening)
    turn, seen, routes = remote.read()["turn"], [], set()

    def ask(operation, *request, **body):
        answer = remote.ask(*request, **body)
        routes.add(operation)
        seen.append([answer.status_code, answer.text])

    def look():
        seen.extend(hear(stream) for stream in streams)
        for seat in (None, 2, 3):
            ask("read_table", "GET", "?legal=1", seat)
            ask("read_record", "GET", "/record", seat)
            ask("take_seat", "POST", "/seats", seat, invite=remote.opened["invite"])
        for guess in guesses:
            ask("make_move", "POST", "/moves", 3, turn=turn + 1, move=guess, id="secret")
            ask("make_move", "POST", "/moves", None, turn=turn, move=guess)
        ask("unseal_move", "DELETE", f"/moves/{turn}?legal=1", 2)
        ask("plan_moves", "PUT", "/plans", 2, turn=turn, lines=[["*", guesses[0]]])
        ask("leave_seat", "DELETE", "/seats", 2)

    with ExitStack() as stack:
        streams = [stack.enter_context(remote.stream(seat, "?legal=1")) for seat in (None, 2, 3)]
        look()
        assert remote.move(1, secret, id="secret").json()["sealed"]
        look()
        with remote.stream(2) as latecomer:
            seen.append(hear(latecomer))
        ask("make_offer", "POST", "/offers", 2, offer="draw")
        look()
        remote.ask("DELETE", f"/moves/{turn}", 1).raise_for_status()
        look()
        for seat, move in [(1, secret), (1, "leave"), (2, "leave")]:
            remote.move(seat, move).raise_for_status()
            look()

    paths = api.get_openapi_schema(path_prefix="")["paths"]
    at_a_table = (each for address, each in paths.items() if "tables/" in address)
    assert routes == {op["operationId"] for path in at_a_table for op in path.values()}
    return without_ids(seen, remote)


@pytest.mark.parametrize("kind", TWINS)
@sampled("a weapon")
def test_twin_games_look_the_same(http, kind):
    opening, *secrets = TWINS[kind]
    one, other = (all_that_others_see(http, opening, secret, secrets) for secret in secrets)
    assert one == other


def all_seen_of_a_fixed_step(http, secret, guesses):
    remote = Remote(http, "antshouse", seats=3, weapons="open").play(ANTS)
    seen, turn = [], remote.read()["turn"]
    remote.play(f"1:{secret} 2:d7 3:b4")
    for _ in range(2):
        for seat in (None, 2, 3):
            seen += [remote.ask("GET", route, seat).text for route in ("?legal=1", "/record")]
            seen += [remote.move(seat, guess, turn).text for guess in guesses]
            with remote.stream(seat, "?legal=1") as stream:
                seen.append(hear(stream))
        remote.move(*remote.read()["waiting"], "pass").raise_for_status()
    assert remote.read(1)["sealed"] == secret
    return without_ids(seen, remote)


def test_a_fixed_step_stays_secret_while_the_weapons_are_set_down(http):
    steps = ["d2", "e1"]
    one, other = (all_seen_of_a_fixed_step(http, step, steps) for step in steps)
    assert one == other
