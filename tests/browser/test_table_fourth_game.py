import sys

import httpx
from playwright.sync_api import expect

from tests.fourth_game.registration import fourth_game
from tests.support.browsers import SITE_DOWN
from tests.support.pages import Company, move_list, square
from tests.support.programs import ROOT
from tests.support.servers import Server


def test_a_game_that_the_site_has_never_heard_of_is_played_on_it(new_page):
    new_page.expect_errors(SITE_DOWN, "WebSocket")  # The pages outlive their server.
    program = (sys.executable, "-m", "tests.fourth_game.site")
    with fourth_game() as game, Server(program=program, PYTHONPATH=ROOT) as server:
        company = Company(server.url, [new_page(phone=True), new_page()], game.key)
        for page in company.play("a1 a2 b1 b2 c1").pages.values():
            expect(page.locator(".result")).to_contain_text("Ann wins")
        for path in (
            "/replay/{id}/3",
            "/t/{id}",
            "/learn",
            "/learn/{key}/rules",
            "/analysis/{key}",
        ):
            url = server.url + path.format(id=company.id, key=game.key)
            assert game.title in httpx.get(url).raise_for_status().text

        page.goto(server.url)
        card = page.locator(".card", has_text=game.title)
        card.get_by_role("button", name="Play the computer").click()
        expect(page.locator(".board[data-ready]")).to_be_visible()
        square(page, "b2").click()
        expect(move_list(page)).to_have_count(2)
