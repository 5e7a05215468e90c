"""Whole games, clicked through in real browsers."""

import pytest
from playwright.sync_api import expect

import games
from games import Position
from tests.board.clicks import click_move, key_move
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
from tests.support.sweeps import if_exhaustive
from tests.support.tables import NAMES
from tests.support.whole_games import FOUR_ANTS, ONE_WAY, TWO_ANTS, short_game

# With no graphics card, drawing the motion would be most of a whole game's cost.
STILL = {"reduced_motion": "reduce"}


def expect_the_end(company, pages):
    position = company.match.position
    assert position.outcome
    for page in pages:
        reason = position.outcome.phrase.render(names=lambda seat: NAMES[seat - 1])
        expect(page.locator(".result")).to_contain_text(reason)
        expect(move_list(page)).to_have_count(company.ply)
        square(page, "a1").press("Escape")  # Skip whatever is still being told.
        piles = position.scene().piles
        for name, pile in piles.items():
            expect_pile(page, name, str(pile.name))
        expect(page.locator(".square__pile:not(:empty)")).to_have_count(len(piles))


def test_two_clicks_give_an_invite_and_one_more_takes_the_seat(server, new_page):
    host, friend = new_page(permissions=["clipboard-read", "clipboard-write"]), new_page(phone=True)
    host.goto(server.url)
    host.get_by_role("link", name="Play a friend").first.click()
    press(host, "Create invite link")
    expect(host.locator("svg.qr")).to_be_visible()
    press(host, "Copy link")
    expect(host.locator("#announcer")).to_contain_text("Copied")
    friend.goto(host.evaluate("navigator.clipboard.readText()"))
    expect(friend.get_by_label("Your name")).not_to_be_empty()
    press(friend, "Join")
    for page in (host, friend):
        expect(square(page, "a1")).to_be_visible()


@pytest.mark.parametrize("game", ["ambush", *if_exhaustive("quicksand")])
def test_two_friends_play_a_whole_game_while_a_third_watches(server, new_page, game):
    company = Company(server.url, [new_page(**STILL), new_page(phone=True, **STILL)], game)
    spectator = new_page(**STILL)
    spectator.goto(company.url)
    company.play_through(moves := short_game(game))
    expect(move_list(spectator)).to_have_text([move.partition(":")[2] for move in moves])
    expect_the_end(company, [*company.pages.values(), spectator])


def test_four_play_antshouse_while_a_spectator_watches(server, new_page):
    pages = [new_page(phone=seat == 2, **STILL) for seat in range(1, 5)]
    company = Company(server.url, pages, "antshouse", ONE_WAY)
    spectator = new_page()
    spectator.goto(company.url)
    facings = [page.locator(".play .board").get_attribute("data-facing") for page in pages]
    assert facings == ["0", "180", "270", "90"]
    company.play_through(FOUR_ANTS.split())
    expect_the_end(company, [*pages, spectator])
    for told in ("cone", "glass", "water", "paper"):
        expect(spectator.locator(".moves .story").filter(has_text=told).first).to_be_attached()


@pytest.mark.parametrize("game", ["antshouse", *if_exhaustive("ambush", "quicksand")])
def test_a_whole_game_is_played_and_watched_with_scripts_off(server, new_page, game):
    pages = [new_page(scripts=False) for _ in range(3)]
    ants = game == "antshouse"
    company = Company(server.url, pages[:2], game, ONE_WAY if ants else None)
    *moves, last = TWO_ANTS.split() if ants else short_game(game)
    company.play_through(moves, reloading=True)
    pages[2].goto(company.url)
    company.play(last, reloading=True)
    expect_the_end(company, pages[2:])  # The spectator's page refreshes itself.


@pytest.mark.parametrize("game", ["quicksand", *if_exhaustive("ambush", "antshouse")])
def test_a_whole_game_is_played_by_keyboard(server, new_page, game):
    pages = [new_page(**STILL) for _ in range(2)]
    ants = game == "antshouse"
    company = Company(server.url, pages, game, ONE_WAY if ants else None)
    for page in pages:
        expect(page.locator(".board[data-ready]")).to_be_visible()
        for key in ("Tab", "Enter", "Tab"):  # The link that skips to the content, then the board.
            page.keyboard.press(key)
    company.play_through(TWO_ANTS.split() if ants else short_game(game), by=key_move)
    expect_the_end(company, pages)


def test_a_move_can_be_typed_and_a_bad_one_says_why(server, new_page):
    company = Company(server.url, [new_page(phone=True), new_page()])
    page = company.pages[1]
    type_move(page, "Lb2")
    expect(page.get_by_role("alert")).to_contain_text("large")
    expect(page.get_by_role("alert")).to_be_in_viewport()
    expect(page.get_by_label("Move", exact=True)).to_have_value("Lb2")
    type_move(page, "s/ne90")
    expect(move_list(company.pages[2])).to_have_text(["S/NE90"])
    expect(page.get_by_label("Move", exact=True)).to_be_empty()
    expect(page.locator(".play__board")).to_be_in_viewport(ratio=0.99)


def test_a_sealed_order_survives_a_reload_and_the_reveal_is_told(server, new_page):
    company = Company(server.url, [new_page(), new_page()], "antshouse", after="Ad1 Ad8")
    ann, bob = company.pages.values()
    click_move(ann, company.match.position.menu(1), "e2")
    expect(bob.locator('[data-seat="1"]')).to_contain_text("Ready")
    reopen(ann, company.url)
    expect(prompt(ann)).to_contain_text("Sealed: Step to e2. Waiting for Bob")
    press(ann, "Take it back")
    expect(bob.locator('[data-seat="1"]')).not_to_contain_text("Ready")
    company.play("1:d2,Wd6 2:d7")
    for _telling in range(2):
        expect(prompt(ann)).to_contain_text("Ann's water washes Bob's ant away")
        ann.reload()
        press(ann, "Last turn")
    press(ann, "Skip")
    expect(ann.locator(".play .board")).not_to_have_attribute("data-playing", "narrated")


def test_the_computer_replies_hints_and_grants_takebacks(server, new_page):
    page = new_page()
    page.goto(server.url)
    page.get_by_role("button", name="Play the computer").first.click()
    type_move(page, "Sc3")
    expect(move_list(page)).to_have_count(2)
    press(page, "Hint")
    expect(page.get_by_role("alert")).to_contain_text("Hint: ")
    hint = page.get_by_role("alert").inner_text()
    press(page, "Confirm")
    expect(move_list(page)).to_have_count(4)
    played = Position.start(games.game("ambush")).in_words(move_list(page).nth(2).inner_text())
    assert hint == f"Hint: {played}"
    press(page, "Take back my move")
    expect(move_list(page)).to_have_count(2)
    press(page, "Resign")
    press(page, "Yes, resign")
    page.get_by_text("Play again at another level").click()
    press(page, "Level 8")
    expect(page.locator(".play__others")).to_contain_text("Computer (level 8)")
