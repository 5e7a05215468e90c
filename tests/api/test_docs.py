"""The reference page, and the bot that the manual shows."""

import subprocess
import sys
from random import Random

import pytest
from playwright.sync_api import expect

from tests.api.remote import Remote, hear
from tests.support.audits import audit
from tests.support.programs import ROOT

BOT = ROOT / "docs" / "bot.py"


def start_bot(invite_url):
    command = [sys.executable, "-I", "-S", BOT, invite_url]  # The standard library alone.
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


def test_the_manual_shows_the_very_bot():
    manual = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    assert f"```python\n{BOT.read_text(encoding='utf-8')}```" in manual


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


@pytest.mark.parametrize("dark", [False, True], ids=["light", "dark"])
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
