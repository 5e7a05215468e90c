"""The reference page, and the bot that the manual shows."""

import html
import json
import re
import shlex
import subprocess
import sys
from argparse import ArgumentParser
from random import Random

import pytest
from playwright.sync_api import expect

from tests.api.remote import Remote, hear
from tests.support.audits import audit
from tests.support.programs import ROOT
from tests.support.sweeps import sampled

BOT = ROOT / "docs" / "bot.py"

CURL = ArgumentParser()
CURL.add_argument("url")
CURL.add_argument("-X")
CURL.add_argument("-d")
CURL.add_argument("-H", action="append", default=[])


def start_bot(invite_url):
    command = [sys.executable, "-I", "-S", BOT, invite_url]  # The standard library alone.
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


def test_the_bot_joins_by_an_invite_and_plays_a_game(http):
    remote, rng = Remote(http, present=1), Random(0)
    with remote.stream(1, "?legal=1") as socket:
        bot = start_bot(remote.opened["invite_url"])
        try:
            while (table := hear(socket))["status"] != "over":
                if table["waiting"] == [1]:
                    remote.move(1, rng.choice(table["position"]["legal"]["1"]))
            said = bot.communicate(timeout=30)[0]
        finally:
            bot.kill()
    assert table["ending"] == table["position"]["reason"]
    assert (bot.returncode, said) == (0, f"I had seat 2. The winners: {table['winners']}\n")


def test_the_bot_says_why_it_cannot_join(http):
    bot = start_bot(Remote(http).opened["invite_url"])
    assert "Every seat at this table is taken" in bot.communicate(timeout=30)[0]


def test_the_examples_of_the_reference_run_and_get_the_answers_shown(http):
    cards = re.findall(r'<article [^>]*id="(\w+)">(.*?)</article>', http.get("docs").text, re.S)
    blocks = {key: re.findall(r"<pre[^>]*>(.*?)</pre>", card, re.S) for key, card in cards}
    own = {}

    def filled(block):
        return re.sub(r"[A-Z_]{2,}", lambda word: own.get(word[0], word[0]), html.unescape(block))

    def run(route):
        sent = CURL.parse_args(shlex.split(filled(blocks[route][0]).replace("\\\n", ""))[1:])
        method, headers = sent.X or ("POST" if sent.d else "GET"), [h.split(": ") for h in sent.H]
        return http.request(method, sent.url, content=sent.d, headers=dict(headers)).text

    opened = json.loads(run("open_table"))
    own |= {"ID": opened["id"], "INVITE": opened["invite"], "TOKEN": opened["token"]}
    assert opened == json.loads(filled(blocks["open_table"][1]))
    assert json.loads(run("take_seat"))["seat"] == 2
    players = http.get(f"tables/{opened['id']}").json()["players"]
    own |= {f"{player['name'].upper()}_ID": player["person"] for player in players}
    assert json.loads(run("unseal_move"))["waiting"] == [1]
    for route in ("read_table", "make_move", "make_offer"):
        assert json.loads(run(route)) == json.loads(filled(blocks[route][1]))
    assert '"Ada"' in run("read_record")


@pytest.mark.parametrize("dark", [False, True], ids=["light", "dark"])
@sampled("light")
def test_the_reference_shows_every_route_and_asks_no_other_host(server, http, new_page, dark):
    page, asked = new_page(phone=True, dark=dark), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{server.url}/api/v1/")
    for address, operations in http.get("openapi.json").json()["paths"].items():
        for operation in operations.values():
            expect(page.locator(f"#{operation['operationId']}")).to_contain_text(address)
    page.locator("#make_move").get_by_role("link", name="NewMove").click()
    expect(page.locator(":target")).to_contain_text("to resign")
    assert all(url.startswith(server.url) for url in asked)
    audit(page)
