"""What people do at a table's page, for browser tests."""

import re
from contextlib import suppress

from playwright.sync_api import Error, expect

import games
from games import Match, Position
from tests.board.clicks import click_move
from tests.support.lag import LATE_MODULES
from tests.support.sweeps import sample
from tests.support.tables import NAMES

_SETTLED = """async (modules) => {
    const page = document.querySelector('script[src$="/table/page.js"]')?.src;
    if (!page || matchMedia("(scripting: none)").matches) return true;
    const load = (path) => import(new URL(path, page));
    const [{ socket }] = await Promise.all(["../live/socket.js", ...modules].map(load));
    return socket.isOpen || new Promise((done) => socket.on("connection", done));
}"""
_HIDE = """
    Object.defineProperty(document, "hidden", { value: true });
    Object.defineProperty(document, "visibilityState", { value: "hidden" });
    document.dispatchEvent(new Event("visibilitychange"));
"""


def host_table(page, url, game="ambush", seat="1", name=None, **choices):
    """Set a table up through its form, and return the invite link."""
    page.goto(f"{url}/new/{game}")
    page.get_by_label("Your name").fill(name or NAMES[0])
    page.get_by_text("Who starts, clock and lobby").click()
    if {"rated", "match_games"} & choices.keys():
        page.get_by_text("Rating and match").click()
    if {option.key for option in games.game(game).options} & choices.keys():
        page.get_by_text("Variants").click()
    for field, value in {"seat": seat, **choices}.items():
        control = page.locator(f'[name="{field}"]')
        if value is True:
            control.check()
        elif control.first.get_attribute("type") == "radio":
            page.locator(f'[name="{field}"][value="{value}"]').check()
        else:
            control.fill(str(value))
    page.get_by_role("button", name="Create invite link").click()
    return page.get_by_label("Invite link").input_value()


def join(page, invite, name):
    page.goto(invite)
    page.locator("#name").fill(name)
    page.locator("#name").press("Enter")
    page.wait_for_url("**/t/*")


def settle(page):
    """Wait for what a table gets after it has loaded: its late modules, and its socket."""
    page.wait_for_load_state()
    page.wait_for_function(_SETTLED, arg=LATE_MODULES)


def reopen(page, url):
    """With scripts off a waiting page refreshes itself, which may cut this short."""
    for _ in range(5):
        with suppress(Error):
            page.goto(url)
            return settle(page)
        page.wait_for_timeout(500)
    page.goto(url)
    return settle(page)


def hide(page):
    """As when another tab comes to the front, for this page and those that it goes on to."""
    page.add_init_script(_HIDE)
    page.evaluate(_HIDE)


def square(page, name):
    return page.locator(f'[data-square="{name}"]')


def expect_pile(page, name, words):
    expect(square(page, name)).to_have_accessible_name(re.compile(re.escape(words)))


def prompt(page):
    return page.locator(".prompt__line")


def move_list(page):
    return page.locator(".moves > li > a")


def open_settings(page):
    page.get_by_text("Settings and sharing").click()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def type_move(page, move):
    field = page.get_by_label("Move", exact=True)
    field.fill(move)
    field.press("Enter")


def typing(page, _menu, move):
    """For `Company.play`, where how a move is made is not the point."""
    type_move(page, move)


def post(page, url, **fields):
    """Send a form with a page's cookies. It costs a tenth of what filling it in would."""
    if not page.context.cookies(url):
        page.request.get(url)
    token = next(each["value"] for each in page.context.cookies(url) if each["name"] == "csrftoken")
    answer = page.request.post(url, form=fields, headers={"X-CSRFToken": token, "Referer": url})
    assert answer.ok, f"{url} {fields}"
    return answer


class Company:
    """Pages seated at one table in order, and a referee of the test's own to follow them.

    The pages open `after` some moves, which cost far less than those that they must draw.
    """

    def __init__(self, url, pages, game="ambush", options=None, after="", **choices):
        variant = ({"seats": len(pages)} if len(pages) > 2 else {}) | (options or {})
        self.pages = dict(enumerate(pages, 1))
        made = post(pages[0], f"{url}/new/{game}", name=NAMES[0], seat=1, **variant, **choices)
        self.url, self.invite = made.url, re.search(r"http\S+/join/[\w/]+", made.text())[0]
        for page, name in zip(pages[1:], NAMES[1:], strict=False):
            post(page, self.invite, name=name)
        self.id = self.url.rpartition("/")[2]
        self.match = Match(Position.start(games.game(game), len(pages), **(options or {})))
        self.ply = 0
        self.post(after.split())
        for page in pages:
            reopen(page, self.url)

    def play_through(self, moves, **how):
        """A whole game. The last move and a sample are played, and the others posted."""
        by_hand = {*sample(range(len(moves)), 6), len(moves) - 1}
        for number, written in enumerate(moves):
            self.play(written, **how) if number in by_hand else self.post([written])

    def play(self, text, *, reloading=False, by=click_move):
        """Click through moves such as "Sa1 Sb2" or "1:d2 2:d7". Without scripts, reload first."""
        for written in text.split():
            seat, move = self._read(written)
            page = self.pages[seat]
            if reloading:
                reopen(page, self.url)
            expect(move_list(page)).to_have_count(self.ply)
            by(page, self.match.position.menu(seat), move)
            if self._follow(seat, move):
                expect(move_list(page)).to_have_count(self.ply)
            else:
                expect(page.get_by_role("button", name="Take it back")).to_be_visible()
        return self

    def post(self, moves):
        for written in moves:
            seat, move = self._read(written)
            post(self.pages[seat], self.url, turn=self.ply, move=move)
            self._follow(seat, move)

    def _follow(self, seat, move):
        self.match, turns = self.match.submit(seat, move)
        self.ply += len(turns)
        return turns

    def _read(self, written):
        prefix, _, move = written.rpartition(":")
        return int(prefix or self.match.waiting[0]), move
