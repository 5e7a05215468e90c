"""The home page and the lists of tables, in a browser."""

import pytest
from playwright.sync_api import expect

from tests.support.audits import audit
from tests.support.servers import Server

BOXES = """() => [...document.querySelectorAll("[data-table], .site-footer")]
    .map((part) => part.getBoundingClientRect().toJSON())"""
SOON = {"timeout": 20_000}


@pytest.fixture
def site():
    """A site whose lobby starts empty. Ask for it before `new_page`, to outlive the pages."""
    with Server() as server:
        yield server


def open_table(page, site, game="ambush", name="Ann"):
    page.goto(f"{site.url}/lobby")
    page.get_by_text("Open a table").click()
    page.locator(f'.opener a[href^="/new/{game}"]').click()
    page.get_by_label("Your name").fill(name)
    page.locator("label:has([name=seat][value='1'])").click()
    page.get_by_role("button", name="Create invite link").click()
    page.wait_for_url("**/t/*")


def join(page, site):
    page.goto(f"{site.url}/lobby")
    page.get_by_role("link", name="Join").click()
    page.get_by_role("button", name="Join").click()
    page.wait_for_url("**/t/*")


def play(page, move):
    page.reload()
    page.get_by_label("Move", exact=True).fill(move)
    page.keyboard.press("Enter")


def test_one_click_starts_a_game_against_the_computer(new_page, server):
    page = new_page(phone=True, scripts=False)
    page.goto(server.url)
    button = page.get_by_role("button", name="Play the computer").first
    expect(button).to_be_in_viewport(ratio=1)
    button.click()
    expect(page.get_by_text("Computer (easy)").first).to_be_visible()
    page.goto(server.url)
    page.get_by_role("link", name="Play", exact=True).click()
    assert "/t/" in page.url


def test_the_lobby_follows_its_tables_and_nothing_moves(site, new_page):
    watcher, ann, bob = new_page(phone=True), new_page(scripts=False), new_page(scripts=False)
    watcher.goto(f"{site.url}/lobby")
    open_table(ann, site)
    expect(watcher.get_by_role("link", name="Join")).to_be_visible(**SOON)

    boxes = watcher.evaluate(BOXES)
    join(bob, site)
    expect(watcher.get_by_text("Ann to move")).to_be_visible(**SOON)
    assert watcher.evaluate(BOXES) == boxes
    watcher.get_by_role("button", name="Show the latest tables").click()
    expect(watcher.get_by_role("heading", name="Playing now")).to_be_visible()

    link = watcher.get_by_role("link", name="Watch")
    link.focus()
    boxes = watcher.evaluate(BOXES)
    play(ann, "Sa1")
    expect(watcher.locator("[data-table] .pile")).to_have_count(1, **SOON)
    expect(link).to_be_focused()
    assert watcher.evaluate(BOXES) == boxes
    expect(watcher.get_by_role("button", name="Show the latest tables")).to_be_hidden()
    link.click()
    expect(watcher).to_have_url(ann.url)


def test_my_games_catches_up_after_an_outage(site, new_page):
    new_page.expect_errors("ERR_INTERNET_DISCONNECTED", "WebSocket")
    ann, bob = new_page(scripts=False), new_page()
    open_table(ann, site)
    join(bob, site)
    bob.goto(f"{site.url}/games")
    with bob.expect_event("requestfailed"):
        bob.context.set_offline(True)
    play(ann, "Sa1")
    bob.context.set_offline(False)
    expect(bob.get_by_text("Your move")).to_be_visible(**SOON)


def test_the_pages_fit_a_phone_and_axe_finds_nothing(site, new_page):
    page = new_page(phone=True, reduced_motion="reduce")

    def check():
        for address in ("/", "/lobby", "/games"):
            page.goto(site.url + address)
            audit(page)

    check()
    open_table(page, site, name="W" * 40)
    join(new_page(scripts=False), site)
    open_table(page, site, "antshouse", name="W" * 40)
    check()
