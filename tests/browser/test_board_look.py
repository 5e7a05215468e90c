"""The play layout on a phone, and what axe-core makes of it."""

from itertools import product

import pytest

from games import all_games
from tests.board.clicks import press
from tests.board.gestures import own_choices
from tests.board.stage import Stage, after
from tests.support.audits import audit
from tests.support.sweeps import sample, sampled

POSITIONS = {game.key: after(game.key, game.sample) for game in all_games()}
POSITIONS["four seats"] = after("antshouse", "1:Ad1 2:Ae8 3:Aa4 4:Ah5", 4)
BOXES = """() => [...document.querySelectorAll("header, .bar, .board, .prompt")].map((part) => {
    const { left, top, right, bottom } = part.getBoundingClientRect();
    return [left, top + scrollY, right, bottom + scrollY];
})"""

LABELS_AND_BUTTONS = """() => {
    const boxes = (selector, measure) =>
        [...document.querySelectorAll(selector)].map((each) => measure(each).toJSON());
    const text = (label) => {
        const range = new Range();
        range.selectNodeContents(label);
        return range.getBoundingClientRect();
    };
    const buttons = ".grip[data-offer], .arrow[data-offer]";
    return [
        boxes(".board__ranks span, .board__files span", text),
        boxes(buttons, (button) => button.getBoundingClientRect()),
    ];
}"""


def overlap(one, other):
    return all(
        one[start] < other[end] and other[start] < one[end]
        for start, end in (("left", "right"), ("top", "bottom"))
    )


def longest_move(stage):
    move = max(stage.menu.moves(), key=len)
    return [f"{choice.spot}:{choice.key}" for choice in own_choices(stage.menu, move)]


@pytest.mark.parametrize("name", POSITIONS)
@sampled("quicksand", "four seats")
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
@sampled("0", "90")
def test_the_arrows_stay_on_a_phones_screen_and_in_order(new_page, facing):
    stage = Stage(new_page(phone=True), *after("ambush"), facing=facing)
    press(stage.page, "stock:S", touch=True)
    for tile in ("NW", "SE"):
        press(stage.page, f"tile:{tile}", touch=True)
        left, middle, right = (
            stage.page.locator(f'[value="turn:{angle}"]').bounding_box() for angle in (270, 180, 90)
        )
        assert 0 <= left["x"] < middle["x"] < right["x"] <= 360 - right["width"]


@pytest.mark.parametrize("name", sample(POSITIONS, 2))
@sampled("four seats")
def test_axe_finds_nothing_in_the_middle_of_a_move(new_page, name):
    stage = Stage(new_page(phone=True, reduced_motion="reduce"), *POSITIONS[name])
    first, *rest = longest_move(stage)
    for picks in ([first], rest):
        for pick in picks:
            press(stage.page, pick, touch=True)
        audit(stage.page)


@pytest.mark.parametrize("width", [320, 390])
def test_a_coasters_buttons_leave_the_coordinates_clear(new_page, width):
    page = new_page(phone=True, viewport={"width": width, "height": 568})
    stage = Stage(page, *after("ambush"))
    for tile in ("NW", "SW"):
        press(stage.page, f"tile:{tile}", touch=True)
        labels, buttons = page.evaluate(LABELS_AND_BUTTONS)
        assert (len(labels), len(buttons)) == (12, 4 + 3)
        assert not [pair for pair in product(labels, buttons) if overlap(*pair)]


def test_all_that_shares_a_square_stays_inside_it(new_page):
    orders = "1:Ab1 2:Ah8 3:Aa2 4:Ah5 1:b2,Cb2 2:g7,Wb2 3:b2,Gb2 4:g5,Wb2"
    square = Stage(new_page(phone=True), *after("antshouse", orders, 4)).square("b2")
    outer = square.bounding_box()
    pieces = square.locator("[data-piece], .piece").all()
    assert len(pieces) == 2 + 4
    for box in (piece.bounding_box() for piece in pieces):
        for start, length in (("x", "width"), ("y", "height")):
            assert outer[start] <= box[start] + 0.5
            assert box[start] + box[length] <= outer[start] + outer[length] + 0.5
