"""A premove is kept, or its player is told why not."""

import pytest
from playwright.sync_api import expect

from tests.board.clicks import press as pick
from tests.support.pages import (
    Company,
    expect_pile,
    move_list,
    press,
    prompt,
    reopen,
    square,
    type_move,
)
from tests.support.wire import Wire


@pytest.fixture
def waiting(server, new_page):
    """Ann, who has made a premove to f6, Bob, who is to move, and Ann's socket."""
    new_page.expect_errors("ERR_FAILED")
    ann, bob = new_page(), new_page()
    wire = Wire(ann)
    Company(server.url, [ann, bob], after="Sa1 Sb2").play("Sc4")
    premove(ann, "f6")
    return ann, bob, wire


def premove(page, target):
    expect(prompt(page)).to_have_text("Waiting for Bob")
    pick(page, "stock:S")
    pick(page, f"square:{target}")
    expect(prompt(page)).to_contain_text("Keep this page open")


def told(page, words):
    expect(page.get_by_role("alert")).to_contain_text(words)


def test_a_premove_is_played_if_it_is_still_legal_and_otherwise_says_so(waiting):
    ann, bob, wire = waiting
    wire.cut()
    type_move(bob, "Sd5")
    expect(move_list(bob)).to_have_count(4)
    wire.mend()
    expect(move_list(ann)).to_have_count(5)
    expect(ann.get_by_role("alert")).to_have_count(0)
    premove(ann, "e1")
    type_move(bob, "Se1")
    told(ann, "no longer legal")
    expect(prompt(ann)).to_contain_text("Pick")
    expect(move_list(bob)).to_have_text(["Sa1", "Sb2", "Sc4", "Sd5", "Sf6", "Se1"])
    assert [sent["move"] for sent in wire.sent if sent["premove"]] == ["Sf6"]


def test_a_premove_can_be_made_before_its_menu_has_come(server, new_page):
    new_page.expect_errors("ERR_FAILED")
    ann, bob = new_page(), new_page()
    wire = Wire(ann)
    wire.wants = []
    company = Company(server.url, [ann, bob])
    expect(ann.get_by_role("img", name="Away")).to_have_count(0)
    company.play("Sa1")
    premove(ann, "f6")
    medium = ann.locator('.play__me [value="stock:M"]')
    expect(medium).to_be_disabled()
    wire.wants[0]()
    expect(medium).to_be_enabled()
    company.post(["Sb2"])
    expect(move_list(bob)).to_have_text(["Sa1", "Sb2", "Sf6"])


def test_a_premove_and_a_half_built_move_outlast_a_look_at_an_earlier_move(waiting):
    ann, bob, _wire = waiting

    def look_back():
        move_list(ann).first.click()
        expect(prompt(ann)).to_contain_text("Move 1 of")
        expect(ann.locator("[data-offer]")).to_have_count(0)

    look_back()
    expect_pile(ann, "f6", "empty")
    square(ann, "e5").click(force=True)
    press(ann, "Back to live")
    expect(prompt(ann)).to_contain_text("Keep this page open")
    look_back()
    type_move(bob, "Sd5")
    expect(move_list(bob).last).to_have_text("Sf6")
    told(ann, "premove was sent")
    expect_pile(ann, "f6", "empty")

    type_move(bob, "Se1")
    press(ann, "Back to your move")
    pick(ann, "stock:M")
    look_back()
    press(ann, "Back to your move")
    pick(ann, "square:a6")
    expect(move_list(bob).last).to_have_text("Ma6")


def test_a_takeback_cancels_a_premove_even_if_the_page_missed_it(waiting):
    ann, bob, wire = waiting
    other_tab = ann.context.new_page()
    other_tab.goto(ann.url)
    wire.cut()
    press(other_tab, "Takeback")
    press(bob, "Accept")
    expect(move_list(other_tab)).to_have_count(2)
    type_move(other_tab, "Sc5")
    expect(move_list(bob)).to_have_count(3)
    type_move(bob, "Sd5")
    expect(move_list(bob)).to_have_count(4)
    wire.mend()
    told(ann, "taken back, so your premove was not played")
    assert not any(sent.get("premove") for sent in wire.sent)


def test_leaving_asks_first_and_the_games_end_says_that_a_premove_was_not_played(waiting):
    ann, bob, _wire = waiting
    ann.on("dialog", lambda dialog: dialog.dismiss())
    with ann.expect_event("dialog", lambda dialog: dialog.type == "beforeunload"):
        ann.get_by_role("link", name="Learn").click(no_wait_after=True)
    expect(prompt(ann)).to_contain_text("Keep this page open")
    press(bob, "Resign")
    press(bob, "Yes, resign")
    told(ann, "ended before your premove")


def test_a_game_over_days_offers_no_premove(server, new_page):
    pages = [new_page(), new_page()]
    company = Company(server.url, pages, after="Sa1 Sb2", pace="days", days=3).play("Sc4")
    ann = company.pages[1]
    for _ in ("as the socket left it", "as the server draws it"):
        expect(prompt(ann)).to_have_text("Waiting for Bob")
        expect(ann.locator("[data-offer]")).to_have_count(0)
        square(ann, "f6").press("Enter")
        type_move(ann, "Sf6")
        told(ann, "not your turn")
        expect(prompt(ann)).to_have_text("Waiting for Bob")
        reopen(ann, company.url)
    company.play("Sd5 Se1")
