"""Replay, analysis and review in a browser."""

import re

import pytest
from playwright.sync_api import expect

import games
from games import Position, records
from tests.support.audits import audit
from tests.support.pages import click_move, press, prompt, square
from tests.support.sweeps import if_exhaustive, sampled

CAPTURE = '[Game "ambush"] [Seat1 "Ada"] Sb3 Sc3 Md3 Sa6'
TIES = '[Game "antshouse"] 1:Ad1 2:Ad8 1:d2,Ch4 2:d7,Ch4 ' + "1:rock 2:rock " * 120


def paste(page, server, record):
    page.goto(f"{server.url}/import")
    page.get_by_label("Paste a record").fill(record)
    press(page, "Replay")


def step(page, name):
    page.get_by_role("link", name=name, exact=True).click()
    page.wait_for_load_state()


def pile(page, name):
    return square(page, name).locator(".pile")


def count(page):
    return page.locator("#step-count")


def menu_after(key, moves, seat):
    return records.follow(Position.start(games.game(key)), moves).position.menu(seat)


@pytest.fixture
def finished(server):
    """A table at which Red overlooked a capture, and resigned."""
    return server.shell(
        "from icehouse.tables.services import moves\n"
        "from tests.support.tables import Party\n"
        "party = Party('quicksand').play('Sb2/NW90 Lc3/NW90 Sf6/SE90')\n"
        "moves.play(party.id, party[1], party.table.turn, 'leave')\n"
        "print(party.id)"
    ).split()[-1]


@pytest.mark.parametrize("scripts", [True, False])
def test_stepping_through_an_imported_game(server, new_page, scripts):
    page = new_page(scripts=scripts)
    paste(page, server, TIES + CAPTURE)
    press(page, "Game 2")
    step(page, "Go to the end")
    expect(pile(page, "a6")).to_be_visible()
    page.get_by_role("button", name="places a small on c3").click()
    expect(pile(page, "c3")).to_be_visible()
    step(page, "Turn the board")
    step(page, "Next move")
    expect(prompt(page)).to_contain_text("1 + 2 beats 1")
    expect(page).to_have_url(re.compile(r"/3\?facing=180$"))
    assert square(page, "a1").bounding_box()["y"] < square(page, "a6").bounding_box()["y"]


def test_the_arrow_keys_keep_stepping_on_the_analysis_board(server, new_page):
    page = new_page()
    page.goto(f"{server.url}/analysis/ambush?moves=Sb3+Sc3+Sa1+Sa6")
    page.locator(".board[data-ready]").wait_for()
    for ply in (3, 2):
        page.keyboard.press("ArrowLeft")
        expect(count(page)).to_have_text(f"{ply} / 4")
    expect(page.locator("#comment")).to_contain_text("move 2")
    click_move(page, menu_after("ambush", "Sb3 Sc3", 1), "Sf6")
    expect(count(page)).to_have_text("3 / 3")
    page.locator(".turns [aria-current]").press("ArrowUp")
    expect(pile(page, "a1")).to_be_visible()
    page.keyboard.press("Home")
    expect(page).to_have_url(re.compile(r"tree=[\w-]+$"))
    press(page, "Français")
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    expect(count(page)).to_have_text("0 / 4")
    expect(page.locator(".turns__line")).to_contain_text("Sf6")


def test_keys_and_the_slider_reach_any_move_of_a_long_game(server, new_page):
    page = new_page()
    paste(page, server, TIES)
    page.locator(".board[data-ready]").wait_for()
    for key in ("End", "ArrowLeft", "ArrowLeft"):
        page.keyboard.press(key)
    expect(page).to_have_url(re.compile("/121$"))
    page.get_by_label("Move number").fill("51")
    expect(page.locator('[data-ply="51"]')).to_be_in_viewport()
    expect(page.get_by_label("Move number")).to_be_focused()
    expect(page.locator("#copy-link")).to_have_attribute("data-copy", re.compile("/51$"))


def test_a_file_that_is_too_large_is_not_even_sent(server, new_page):
    page = new_page()
    page.goto(f"{server.url}/import")
    file = page.get_by_label("Or upload a file")
    file.set_input_files({"name": "a.ice", "mimeType": "text/plain", "buffer": b" " * 1_000_001})
    assert "1000 kB" in file.evaluate("field => field.validationMessage")


@pytest.mark.parametrize("scripts", [True, False])
@sampled("True")
def test_two_people_seal_orders_at_one_screen(server, new_page, scripts):
    page, ants = new_page(phone=True, scripts=scripts), "1:Ad1 2:Ad8"
    page.goto(f"{server.url}/analysis/antshouse?moves={ants}")
    click_move(page, menu_after("antshouse", ants, 1), "d2,Ch4")
    expect(prompt(page)).to_contain_text("Blue:")
    expect(pile(page, "d2")).to_have_count(0)
    expect(count(page)).to_have_text("2 / 2")
    click_move(page, menu_after("antshouse", ants, 2), "d7")
    expect(pile(page, "h4")).to_be_visible()


def test_trying_another_line_and_inviting_a_friend_to_it(server, new_page):
    page = new_page()
    page.goto(f"{server.url}/analysis/ambush?moves=Sb3+Sc3")
    step(page, "Previous move")
    expect(pile(page, "c3")).to_have_count(0)
    expect(page.get_by_role("link", name="Previous move")).to_be_focused()
    click_move(page, menu_after("ambush", "Sb3", 2), "Sf6")
    expect(page.locator(".turns__line")).to_contain_text("Sf6")
    page.get_by_text("Comment and mark").click()
    page.get_by_label("Your comment on move 2").fill("Half typed")
    page.evaluate("history.back()")
    expect(page.locator(".turns__line")).to_have_count(0)
    page.evaluate("history.forward()")
    expect(page.locator(".turns__line")).to_contain_text("Half typed")
    step(page, "Previous move")
    expect(page.locator("#comment")).to_contain_text("move 1")

    press(page, "Ask the computer")
    page.locator(".counsel__move").first.click()
    expect(page.locator(".counsel")).to_have_count(0)
    page.get_by_text("Play from here").click()
    press(page, "Play a friend")
    expect(page.locator('[name="opening"]')).to_have_value(re.compile("^1:Sb3 2:"))


def test_a_failure_in_analysis_is_told_and_the_move_can_be_made_again(server, new_page):
    new_page.expect_errors("ERR_INTERNET_DISCONNECTED", "status of 422")
    page, menu = new_page(), menu_after("ambush", "", 1)
    page.goto(f"{server.url}/analysis/ambush")
    page.get_by_text("Type a move").click()
    page.get_by_label("Move", exact=True).fill("Lb3")
    press(page, "Play")
    expect(page.get_by_role("alert")).to_contain_text("large")
    page.context.set_offline(True)
    click_move(page, menu, "Sb3")
    expect(page.get_by_role("alert")).to_contain_text("did not answer")
    page.context.set_offline(False)
    click_move(page, menu, "Sb3")
    expect(count(page)).to_have_text("1 / 1")


def test_a_review_fills_in_by_itself(server, new_page, finished):
    page = new_page(phone=True)
    page.goto(f"{server.url}/replay/{finished}/0")
    press(page, "Review the game")
    mistake = page.locator(".mistake", has_text="Move 3")
    expect(mistake).to_be_visible(timeout=60_000)
    audit(page)
    mistake.get_by_role("link", name="Try again").click()
    expect(prompt(page)).to_contain_text("Find a better move")
    expect(square(page, "b2")).to_be_in_viewport()
    click_move(page, menu_after("quicksand", "Sb2/NW90 Lc3/NW90", 1), "Sf6/SE90")
    expect(prompt(page)).to_contain_text("played in the game")
    press(page, "Show me")
    expect(prompt(page)).to_contain_text("Better than the move played: Jump from b2 to d4")
    expect(page.get_by_role("button", name="Delete from here")).to_have_count(0)
    audit(page)
    page.get_by_text("Play from here").click()
    expect(page.get_by_role("radio", name="Red")).to_be_checked()


def test_a_spectator_switches_on_an_evaluation_bar(server, new_page):
    table = server.shell("from tests.support.tables import Party; print(Party().id)")
    page = new_page(phone=True)
    page.goto(f"{server.url}/t/{table}")
    page.get_by_label("Evaluation bar").check()
    expect(page.locator("evaluation-switch")).to_contain_text("about", timeout=60_000)
    expect(page.locator(".evaluation")).to_be_visible()
    page.get_by_label("Evaluation bar").uncheck()
    expect(page.locator(".evaluation")).to_have_count(0)


@pytest.mark.parametrize("phone", [True, *if_exhaustive(False)])
def test_axe_finds_nothing_and_nothing_scrolls_sideways(server, new_page, phone):
    page = new_page(phone=phone)
    paste(page, server, CAPTURE)
    paths = ["learn", "learn/antshouse/rules", "learn/ambush/lesson", "learn/ambush/lesson?step=99"]
    paths += ["learn/ambush/rules", "learn/quicksand/rules", "computer/ambush"]
    paths += ["import", "analysis/antshouse?seats=4&moves=1:Ad1"]
    for url in [page.url.removesuffix("0") + "3", *(f"{server.url}/{path}" for path in paths)]:
        page.goto(url)
        audit(page)
