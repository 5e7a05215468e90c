"""The home page and the lists of tables, in a browser."""

from datetime import datetime, timedelta

import httpx
import pytest
from playwright.sync_api import expect

from tests.api.remote import Remote
from tests.browser.test_account import become
from tests.support.audits import audit
from tests.support.pages import post
from tests.support.servers import Server

BOXES = """() => [...document.querySelectorAll("[data-table], .site-footer")]
    .map((part) => part.getBoundingClientRect().toJSON())"""
LINES = """(buttons) => buttons.map((button) => {
    const words = new Range();
    words.selectNodeContents(button);
    return words.getClientRects().length;
})"""
SPIES = """{
    window.spied = { greeted: 0, busyAt: 0 };
    const ask = fetch;
    window.fetch = (...request) => ((spied.busyAt = performance.now()), ask(...request));
    window.WebSocket = class extends WebSocket {
        constructor(url) {
            super(url);
            const greet = () => ((spied.busyAt = performance.now()), spied.greeted++);
            this.addEventListener("message", greet, { once: true });
        }
    };
}"""
# A page may catch up once it is connected. With no socket, a table asks every two seconds.
HAS_FALLEN_QUIET = "() => spied.greeted && performance.now() - spied.busyAt > 3000"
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
    """The first move, by a plain request: a page with no scripts may reload at any moment."""
    post(page, page.url, turn=0, move=move)


def test_one_click_starts_a_game_against_the_computer(new_page, server):
    page = new_page(phone=True, scripts=False)
    page.goto(server.url)
    button = page.get_by_role("button", name="Play the computer").first
    expect(button).to_be_in_viewport(ratio=1)
    button.click()
    expect(page.get_by_text("Computer (").first).to_be_visible()
    page.goto(server.url)
    page.get_by_role("link", name="Play", exact=True).click()
    assert "/t/" in page.url


def test_the_first_games_buttons_are_on_a_small_phones_first_screen(new_page, server):
    page = new_page(phone=True, locale="fr", viewport={"width": 320, "height": 568})
    page.goto(server.url)
    assert set(page.locator(".box__play > .button").evaluate_all(LINES)) == {1}
    expect(page.locator(".box__play").first).to_be_in_viewport(ratio=1)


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

    link = watcher.locator(".wall a")
    link.focus()
    boxes = watcher.evaluate(BOXES)
    play(ann, "Sa1")
    expect(watcher.locator("[data-table] .pile")).to_have_count(1, **SOON)
    expect(link).to_be_focused()
    assert watcher.evaluate(BOXES) == boxes
    expect(watcher.get_by_role("button", name="Show the latest tables")).to_be_hidden()
    link.click()
    expect(watcher).to_have_url(ann.url)


def test_no_page_polls_while_its_socket_is_open(site, new_page):
    ann, bob = new_page(scripts=False), new_page()
    open_table(ann, site)
    join(bob, site)
    table = bob.url
    bob.add_init_script(SPIES)
    for address in (table, site.url, f"{site.url}/lobby", f"{site.url}/games"):
        bob.goto(address)
        bob.wait_for_function(HAS_FALLEN_QUIET, polling=100, **SOON)


def test_my_games_catches_up_after_an_outage(site, new_page):
    new_page.expect_errors("ERR_INTERNET_DISCONNECTED", "WebSocket")
    ann, bob = new_page(scripts=False), new_page()
    open_table(ann, site)
    join(bob, site)
    bob.goto(f"{site.url}/games")
    name = bob.locator("[data-table]").get_by_role("link", name="Ann")
    name.focus()
    bob.context.set_offline(True)
    play(ann, "Sa1")
    bob.context.set_offline(False)
    expect(bob.get_by_text("Your move")).to_be_visible(**SOON)
    expect(name).to_be_focused()
    expect(bob.get_by_role("link", name="Play", exact=True)).to_have_attribute(
        "href", ann.url.removeprefix(site.url)
    )
    name.click()
    expect(bob.get_by_role("heading", level=1)).to_contain_text("Ann")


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


@pytest.mark.parametrize("hours", [14, -12])
def test_my_games_are_dated_by_my_own_day(server, new_page, hours):
    """These two zones are never on the same day, so UTC's cannot be right for both."""
    page = new_page(timezone_id=f"Etc/GMT{-hours:+d}")
    page.goto(server.url)
    page.get_by_role("button", name="Play the computer").first.click()
    page.wait_for_url("**/t/*")
    play(page, "leave")
    expect(page.locator("body")).to_contain_text("wins")
    page.goto(f"{server.url}/games")
    shown = page.locator("[data-table] time")
    day = datetime.fromisoformat(shown.get_attribute("datetime")) + timedelta(hours=hours)
    expect(shown).to_have_text(f"{day:%b} {day.day}, {day.year}")


def test_my_games_hears_of_an_offer_and_shows_the_time_left_whole_on_a_phone(server, new_page):
    page = new_page(phone=True)
    become(page, server, "Ada")
    page.get_by_text("Personal token").click()
    page.get_by_role("button", name="Make a token").click()
    token = page.get_by_role("textbox").input_value()
    with httpx.Client(base_url=f"{server.url}/api/v1/", timeout=30) as http:
        remote = Remote(http, present=1, clock={"days": 7})
        remote.tokens[2] = token
        remote.ask("POST", "/seats", 2, invite=remote.opened["invite"])
        remote.play("1:Sa1 2:Sb2 1:Sc3")
        page.goto(f"{server.url}/games")
        expect(page.locator("time-left")).to_have_text("6 days")
        remote.ask("POST", "/offers", 1, offer="draw")
    expect(page.get_by_text("Offer", exact=True)).to_be_visible()
    assert page.locator("span:has(> time-left)").evaluate("e => e.scrollWidth <= e.clientWidth")
    audit(page)
