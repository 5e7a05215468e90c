"""After random changes, dropped sockets and lost requests, an open page equals a fresh one."""

import json
import re
import time
from random import Random

import pytest
from playwright.sync_api import expect

import games
from icehouse.routing import PANELS
from tests.releases.visitor import Visitor
from tests.support.evening import Evening
from tests.support.pages import Company, move_list, press
from tests.support.servers import Server
from tests.support.sweeps import if_exhaustive
from tests.support.whole_games import FOUR_ANTS

ADMIN = """
import json
from tests.staff.admins import signed_in, staff
client = signed_in(staff("boss", is_superuser=True))
print(json.dumps({name: cookie.value for name, cookie in client.cookies.items()}))
"""
REACH = "document.querySelector('.analysis__more')?.dispatchEvent(new Event('pointerover'))"
# What a reader is shown or told, but for what only counts time or they have opened, read or muted.
SHOWN = """() => {
    const passed = "script, noscript, template, time-left, .shield, #announcer, .unread,"
        + " [type=hidden], evaluation-switch > span, .evaluation, .banner[data-refusal],"
        + " .tip, label:has([data-setting=tips])";
    const kept = ["class", "href", "value", "d", "x", "y", "hidden", "data-marks", "data-locked"];
    const read = (node) => {
        if (node.nodeType === Node.TEXT_NODE) return node.data.trim().replace(/\\s+/g, " ") || [];
        if (node.nodeType !== Node.ELEMENT_NODE || node.matches(passed)) return [];
        const attributes = kept.flatMap((name) => node.getAttribute(name) ?? []);
        return [`<${node.localName} ${attributes}>`, ...[...node.childNodes].flatMap(read)];
    };
    return [document.title.replace(/^\\(\\d+\\) /, ""), ...read(document.body)];
}"""


class Line:
    """A page's network, which can be down: its socket drops, and its requests are lost."""

    def __init__(self, page):
        self.is_down, self.sockets, self.kinds = False, [], set()
        page.route_web_socket("**/*", self._connect)
        page.route(re.compile("^(?!.*/static/)"), self._request)

    def go_down(self):
        self.is_down = True
        while self.sockets:
            self.sockets.pop().close()

    def _request(self, route):
        return route.abort() if self.is_down else route.continue_()

    def _connect(self, socket):
        if self.is_down:
            return socket.close()
        server = socket.connect_to_server()

        def forward(message):
            self.kinds.update(re.findall(r'"([a-z-]+):', message) if "follow" in message else ())
            server.send(message)

        socket.on_message(forward)
        return self.sockets.append(socket)


@pytest.fixture
def site():
    with Server() as site:
        yield site


def open_page(new_page, site, visitor, path):
    page = new_page(reduced_motion="reduce")
    # A form's answer waits in a cookie, and would show on the first page alone.
    kept = {name: value for name, value in visitor.cookies.items() if name != "messages"}
    page.context.add_cookies([{"name": n, "value": v, "url": site.url} for n, v in kept.items()])
    line = Line(page)
    page.goto(site.url + path)
    return page, line


def expect_equal(page, fresh):
    """Lists move, and a study's reader gets more than the board, only when asked. So they ask."""
    deadline = time.monotonic() + 30
    while (shown := page.evaluate(SHOWN)) != (wanted := fresh.evaluate(SHOWN)):
        assert time.monotonic() < deadline or shown == wanted, page.url
        for each in (page, fresh):
            each.evaluate("document.querySelector('#show-latest:not([hidden])')?.click()")
            each.evaluate(REACH)
        page.wait_for_timeout(200)


@pytest.mark.parametrize("seed", [0, *if_exhaustive(1, 2, 3, 4)])
def test_every_live_page(site, new_page, seed):
    new_page.expect_errors("ERR_FAILED")
    admin = Visitor(site.url, json.loads(site.shell(ADMIN)))
    evening, rng = Evening(lambda: Visitor(site.url), admin, seed), Random(seed)
    pages = [open_page(new_page, site, *each) for each in evening.pages()]
    assert [len(line.sockets) <= 1 for _page, line in pages] == [True] * len(pages)
    spectator = next(page for page, _line in pages if page.url.endswith(evening.casual))
    spectator.get_by_label("Evaluation bar").check()

    for _what, change in evening.changes():
        for _page, line in pages:
            line.go_down() if rng.random() < 0.2 else setattr(line, "is_down", False)
        change()
        spectator.wait_for_timeout(50)  # The pages' lines run only while Playwright does.
    reviewed, line = open_page(new_page, site, evening.ann, f"/review/{evening.rated[3:]}")
    press(reviewed, "Review the game")
    pages.append((reviewed, line))

    for page, line in pages:
        line.is_down = False
        if page is reviewed:
            expect(page.locator("#review").get_by_text("The review is ready")).to_be_visible()
        fresh = page.context.new_page()
        fresh.goto(page.url)
        expect_equal(page, fresh)
        fresh.close()
    # A pause would stop the evening's games, so test_announcements.py follows that one.
    assert {kind for _page, line in pages for kind in line.kinds} == set(PANELS) - {"running"}


@pytest.mark.parametrize("game", ["ambush", *if_exhaustive("quicksand", "antshouse")])
def test_a_table_whose_moves_came_as_their_own_messages(server, new_page, game):
    seats, played = (4, FOUR_ANTS) if game == "antshouse" else (2, games.game(game).sample)
    played, heard = played.split()[:18], []
    pages = [new_page(reduced_motion="reduce") for _ in range(seats)]
    pages[0].on(
        "websocket", lambda socket: socket.on("framereceived", lambda text: heard.append(text))
    )
    company = Company(server.url, pages, game, after=" ".join(played[:seats]))
    for page in pages:
        expect(page.get_by_role("img", name="Away")).to_have_count(0)
    company.post(played[seats:])
    for page in pages[:2]:
        expect(move_list(page)).to_have_count(company.ply)
        fresh = page.context.new_page()
        fresh.goto(page.url)
        expect_equal(page, fresh)
        fresh.close()
    moved = [lines for text in heard if (lines := json.loads(text).get("lines")) and lines["moves"]]
    assert moved
    assert not any("chat" in lines for lines in moved), "only a redraw has that key"
