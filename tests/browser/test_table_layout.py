"""What a player needs is on one screen, whole and uncovered, whatever its size."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import Company, press, typing
from tests.support.sweeps import sampled

PHONES = [(320, 568), (568, 320), (390, 664), (844, 390)]
LAPTOP = (1366, 657)
ESSENTIALS = ".play .board, .prompt__line, .play__me .stock, .clock, .banner, .play__prompt .button"
EVERYTHING = f"{ESSENTIALS}, .play .button, #chat-text, #typed-move, .play summary"
FAULTS = """(selector) => {
    const faults = [];
    const isCut = (each) => each.scrollWidth > each.clientWidth + 1
        || each.scrollHeight > each.clientHeight + 2;
    for (const each of document.querySelectorAll(`${selector}, .site-header nav a`)) {
        if (!each.checkVisibility({ visibilityProperty: true })) continue;
        const { left, top, right, bottom } = each.getBoundingClientRect();
        if (left === right) continue;
        const name = `${each.className} ${each.textContent.trim().slice(0, 30)}`;
        const there = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
        if (left < 0 || top < 0 || right > innerWidth || bottom > innerHeight) {
            faults.push(`off the screen: ${name}`);
        } else if (!each.contains(there) && !each.disabled && there.className !== "shield") {
            faults.push(`covered: ${name}`);
        }
    }
    for (const each of document.querySelectorAll(".bar bdi, .prompt__text, .banner, .result")) {
        if (isCut(each)) faults.push(`cut: ${each.textContent.trim()}`);
    }
    if (document.documentElement.scrollWidth > innerWidth) faults.push("scrolls sideways");
    return faults;
}"""


def expect_a_fit(page):
    for size in (*PHONES, LAPTOP):
        page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
        page.evaluate("scrollTo(0, 0)")
        assert page.evaluate(FAULTS, EVERYTHING if size == LAPTOP else ESSENTIALS) == [], size


@pytest.fixture(autouse=True)
def the_longest_default_names(monkeypatch):
    names = ("Quick Squirrel", "Polite Penguin", "Dapper Badger", "Swift Swallow")
    monkeypatch.setattr("tests.support.pages.NAMES", names)


@pytest.mark.parametrize(
    ("game", "moves"), [("ambush", "Sa1 Sb2"), ("quicksand", "Sa1/NE90 Lb1/NE90")]
)
@sampled("quicksand-Sa1/NE90 Lb1/NE90")
def test_two_players_with_clocks_and_an_offer(server, new_page, game, moves):
    ann, bob = new_page(reduced_motion="reduce"), new_page()
    Company(server.url, [ann, bob], game, clock="15+10").play(moves, by=typing)
    expect_a_fit(ann)
    press(bob, "Offer a draw")
    expect(ann.get_by_role("button", name="Accept")).to_be_visible()
    expect_a_fit(ann)
    press(ann, "Accept")
    expect(ann.locator(".result")).to_be_visible()
    expect_a_fit(ann)


def test_four_players_with_clocks_and_a_sealed_order(server, new_page):
    pages = [new_page(reduced_motion="reduce") for _ in range(4)]
    company = Company(server.url, pages, "antshouse", after="Ad1 Ae8 Aa3", clock="15+10")
    company.play("4:Ah5 1:d2,Wc3", by=typing)
    for page in pages[:2]:
        page.keyboard.press("Escape")
        expect_a_fit(page)
