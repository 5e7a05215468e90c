"""Programs that were written against an earlier release's manual keep working."""

import doctest
import re
import runpy
import shlex
import subprocess
import sys
from importlib import import_module
from random import Random
from unittest.mock import patch

import httpx
import pytest

from games import Position, register, registry
from games.records import follow, read_one
from tests.api.remote import Remote
from tests.support.programs import wait_until
from tests.support.sweeps import sampled
from tests.support.tables import Party

#: Removed on purpose. The changelog gives the step for each.
REMOVED = {"games.bots": {"Verdict", "judge_move"}}


@pytest.fixture
def http(server):
    with httpx.Client(base_url=f"{server.url}/api/v1/", timeout=60) as http:
        yield http


@pytest.mark.parametrize("page", ["rules-library.md", "records.md"])
def test_the_library_examples_give_what_the_manual_showed(release, page):
    text = (release.folder / page).read_text("utf-8").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted
    assert not failed


def test_every_public_name_is_there_and_named_tuples_keep_their_fields(release):
    for module, names in release.names.items():
        for name in names.keys() - REMOVED.get(module, set()):
            found, fields = getattr(import_module(module), name), names[name]
            assert fields is None or list(found._fields) == fields, name


def test_someone_elses_game_is_played_at_a_table(release, db):
    game = runpy.run_path(release.folder / "three_in_a_row.py")["ThreeInARow"]()
    with patch.dict(registry._GAMES):
        register(game)
        party = Party(game.key).play("a1 a2 b1 b2 c1")
        assert party.table.position == follow(Position.start(game), "a1 a2 b1 b2 c1").position
        assert party.client(1).get(f"/t/{party.id}").status_code == 200
        assert read_one(party.client().get(f"/replay/{party.id}.ice").text).position.outcome


def test_every_route_of_the_api_is_there(release, http):
    routes = http.get("openapi.json").json()["paths"]
    for path, methods in release.routes.items():
        assert set(methods) <= set(routes[path]), path


def test_the_manuals_curl_commands_open_a_table_and_move(release, server):
    known = {"http://127.0.0.1:8000": server.url}
    for line in re.findall(r"^curl (.*)", (release.folder / "api.md").read_text("utf-8"), re.M):
        url, *flags = shlex.split(re.sub("|".join(known), lambda found: known[found[0]], line))
        options = dict(zip(flags[::2], flags[1::2], strict=True))
        headers = {"Content-Type": "application/x-www-form-urlencoded"}  # As curl labels it.
        headers.update([options["-H"].split(": ")] if "-H" in options else [])
        method = "POST" if "-d" in options else "GET"
        answer = httpx.request(method, url, headers=headers, content=options.get("-d"), timeout=60)
        if "/tables" not in answer.raise_for_status().url.path:
            continue
        if "token" in (table := answer.json()):
            known.update(ID=table["id"], TOKEN=table["token"])
    assert table["turn"] >= 1
    assert table["position"]["legal"]


def test_a_sealed_move_is_taken_back_as_the_manual_said(http):
    table = Remote(http, "antshouse").play("1:Aa1 2:Aa8")
    move = "a2,Cb1"
    assert table.move(1, move, id="first").json()["sealed"] == move
    assert table.ask("DELETE", "/moves/2", 1).json()["sealed"] is None
    assert table.move(1, move, id="first").json()["sealed"] is None


@sampled("0.1.0")
def test_the_manuals_bot_plays_a_game(release, http):
    table, rng = Remote(http, present=1), Random(0)

    def answer_until_the_end():
        seen = table.read(query="?legal=1")
        if seen["waiting"] == [1]:
            table.move(1, rng.choice(seen["position"]["legal"]["1"])).raise_for_status()
        return seen["status"] == "over" or bot.poll()

    command = [sys.executable, "-I", release.folder / "bot.py", table.opened["invite_url"]]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as bot:
        try:
            wait_until(answer_until_the_end, "the game's end", seconds=120)
            said = bot.communicate(timeout=30)[0]
        finally:
            bot.kill()
    assert said == f"I had seat 2. The winners: {table.read()['winners']}\n"
