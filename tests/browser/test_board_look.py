"""The play layout on a phone, and what axe-core makes of it."""

import pytest

from games import all_games
from tests.board.clicks import press
from tests.board.stage import Stage, after
from tests.support.audits import audit

POSITIONS = {game.key: after(game.key, game.sample) for game in all_games()}
POSITIONS["four seats"] = after("antshouse", "1:Ad1 2:Ae8 3:Aa4 4:Ah5", 4)
BOXES = """() => [...document.querySelectorAll("header, .bar, .board, .prompt")].map((part) => {
    const { left, top, right, bottom } = part.getBoundingClientRect();
    return [left, top + scrollY, right, bottom + scrollY];
})"""


def longest_move(stage):
    move = max(stage.menu.moves(), key=len)
    return [f"{choice.spot}:{choice.key}" for choice in stage.menu.trace(move)]


@pytest.mark.parametrize("name", POSITIONS)
def test_a_phone_shows_everything_at_once_and_nothing_shifts(new_page, name):
    stage = Stage(new_page(phone=True), *POSITIONS[name])
    boxes = stage.page.evaluate(BOXES)
    for left, top, right, bottom in boxes:
        assert 0 <= left < right <= 360
        assert 0 <= top < bottom <= 640
    for pick in longest_move(stage):
        press(stage.page, pick, touch=True)
        assert stage.page.evaluate(BOXES) == boxes
        assert stage.page.evaluate("document.documentElement.scrollWidth") == 360


@pytest.mark.parametrize("facing", [0, 90, 180, 270])
def test_the_arrows_stay_on_a_phones_screen_and_in_order(new_page, facing):
    stage = Stage(new_page(phone=True), *after("ambush"), facing=facing)
    press(stage.page, "stock:S", touch=True)
    for tile in ("NW", "SE"):
        press(stage.page, f"tile:{tile}", touch=True)
        left, middle, right = (
            stage.page.locator(f'[value="turn:{angle}"]').bounding_box() for angle in (270, 180, 90)
        )
        assert 0 <= left["x"] < middle["x"] < right["x"] <= 360 - right["width"]


@pytest.mark.parametrize("name", POSITIONS)
def test_axe_finds_nothing_in_the_middle_of_a_move(new_page, name):
    stage = Stage(new_page(phone=True, reduced_motion="reduce"), *POSITIONS[name])
    first, *rest = longest_move(stage)
    for picks in ([first], rest):
        for pick in picks:
            press(stage.page, pick, touch=True)
        audit(stage.page)
