"""Two at one device."""

import pytest
from playwright.sync_api import expect

from games import Position, game
from tests.board.clicks import click_move
from tests.support.audits import audit
from tests.support.pages import expect_pile, move_list, press, settle
from tests.support.sweeps import sampled


def start(server, page, key):
    page.goto(server.url)
    card = page.locator(".card", has_text=game(key).title)
    card.get_by_role("link", name="Play a friend").click()
    page.get_by_role("button", name="Play on this device").click()
    expect(page.locator(".play .board")).to_be_visible()
    settle(page)
    return Position.start(game(key))


def test_the_side_to_move_has_its_pieces_at_hand(server, new_page):
    page = new_page(phone=True)
    position = start(server, page, "ambush")
    for seat, move in ((1, "Sa1"), (2, "Sb2"), (1, "Sc3")):
        expect(page.locator(".play__me .bar")).to_have_attribute("data-seat", str(seat))
        click_move(page, position.menu(seat), move, touch=True)
        position = position.play({seat: move}).position
    expect(move_list(page)).to_have_count(3)
    press(page, "Take back my move")
    expect(move_list(page)).to_have_text(["Sa1", "Sb2"])
    press(page, "Resign")
    press(page, "Yes, resign")
    expect(page.locator(".result")).to_contain_text("Blue wins")


@pytest.mark.parametrize("scripts", [True, False])
@sampled("True")
def test_the_device_is_handed_over_between_sealed_moves(server, new_page, scripts):
    page = new_page(phone=True, scripts=scripts, reduced_motion="reduce")
    position = start(server, page, "antshouse")
    for seat, move in ((1, "Ad1"), (2, "Ad8")):
        click_move(page, position.menu(seat), move)
        expect(move_list(page)).to_have_count(seat)
        position = position.play({seat: move}).position
    for seat, name, move in ((1, "Red", "d2,Cc5"), (2, "Blue", "d7")):
        expect(page.locator(".hand-over")).to_contain_text(f"Pass the device to {name}")
        expect_pile(page, "c5", "empty")
        expect(page.locator(".play__prompt")).not_to_contain_text("c5")
        if scripts and seat == 2:
            audit(page)
        page.get_by_role("link", name=f"I am {name}").click()
        click_move(page, position.menu(seat), move)
    expect(move_list(page)).to_have_count(3)
    expect_pile(page, "c5", "cone")
