"""Each lesson, clicked through as a newcomer would."""

import re

import pytest
from playwright.sync_api import expect

import games
from games.curriculum import curriculum
from tests.support.pages import click_move, press, prompt, square
from tests.support.sweeps import if_exhaustive, sampled

#: As in the oldest browsers that the site states, it takes no button.
_OLDEST_FORM_DATA = """() => {
    window.FormData = class extends FormData { constructor(form) { super(form); } };
}"""


@pytest.mark.parametrize(
    ("key", "scripts"),
    [("antshouse", True), ("ambush", False), *if_exhaustive(("ambush", True), ("quicksand", True))],
)
@sampled("antshouse-True")
def test_a_lesson_leads_to_a_game_against_the_computer(server, new_page, key, scripts):
    game, page = games.game(key), new_page(phone=True, scripts=scripts, reduced_motion="reduce")
    page.goto(f"{server.url}/learn/{key}/lesson")
    for exercise, match in curriculum(game):
        expect(prompt(page)).to_have_text(str(exercise.task))
        expect(page.locator(".exercise__task")).to_be_hidden()
        expect(page.locator(".play__me")).to_be_in_viewport(ratio=0.7)
        click_move(page, match.position.menu(1), exercise.answer)
        if scripts and game.is_narrated:
            press(page, "Skip")
        expect(page.locator(".exercise__feedback")).to_contain_text(str(exercise.praise))
        page.get_by_role("link", name="Continue").click()
    expect(page.get_by_role("button", name="Play a friend")).to_be_visible()
    press(page, "Play the computer")
    expect(page).to_have_url(re.compile("/t/"))


def test_a_wrong_try_is_explained_and_retried_in_place(server, new_page):
    game, page = games.game("ambush"), new_page()
    menu = curriculum(game)[1][1].position.menu(1)
    page.goto(f"{server.url}/learn/ambush/lesson?step=2")
    page.evaluate("window.unbroken = true")
    page.evaluate(_OLDEST_FORM_DATA)

    click_move(page, menu, "Se5")
    expect(page.locator(".exercise__feedback")).to_contain_text("Not quite")
    expect(page.get_by_role("link", name="Try again")).to_be_focused()
    page.keyboard.press("Enter")
    click_move(page, menu, "Sf6")
    press(page, "Show me")
    press(page, "Play this move")

    expect(page.get_by_role("link", name="Continue")).to_be_focused()
    assert page.evaluate("window.unbroken")


@pytest.mark.parametrize("pause", [100, 400])
def test_a_double_tap_on_confirm_keeps_the_verdict(server, new_page, pause):
    page = new_page(phone=True, reduced_motion="reduce")
    page.clock.install()
    page.goto(f"{server.url}/learn/ambush/lesson")
    page.locator(".board[data-ready]").wait_for()
    square(page, "c3").tap()
    confirm = page.get_by_role("button", name="Confirm")
    confirm.tap(trial=True)
    box = confirm.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    page.touchscreen.tap(*spot)
    onward = page.locator("#onward [data-focus]")
    expect(onward).to_be_visible()
    under = onward.bounding_box()
    assert under["x"] < spot[0] < under["x"] + under["width"]
    page.evaluate("addEventListener('click', (event) => (window.hit = event.target.closest('a')))")
    page.clock.run_for(pause)
    page.touchscreen.tap(*spot)
    assert page.evaluate("window.hit") is None
    expect(page.locator(".exercise__feedback")).to_be_visible()
