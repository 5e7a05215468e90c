"""The play layout on a phone, and what axe-core makes of it."""

from io import BytesIO
from itertools import product

import pytest
from PIL import Image
from playwright.sync_api import expect

from games import all_games
from games.recaps import last_recap
from games.records import follow
from icehouse.lib.qr import qr_svg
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

#: What the coasters' round signs and buttons hide: strengths, or with `outlines` pyramids too.
HIDDEN_BY = """([selector, outlines]) => {
    const disc = (element) => {
        const { x, y, width } = element.getBoundingClientRect();
        return { x: x + width / 2, y: y + width / 2, r: width / 2 };
    };
    const rim = (pyramid) => {
        const { left, right, top, bottom } = pyramid.getBoundingClientRect();
        const along = [...Array(21).keys()].map((step) => step / 20);
        const x = (t) => left + t * (right - left);
        const y = (t) => top + Math.abs(2 * t - 1) * (bottom - top);
        const flanks = along.map((t) => ({ x: x(t), y: y(t), r: 0 }));
        return [...flanks, ...along.map((t) => ({ x: x(t), y: bottom, r: 0 }))];
    };
    const covers = [...document.querySelectorAll(selector)].map(disc).filter(({ r }) => r);
    const hidden = [...document.querySelectorAll(".square:has(.pile)")].filter((square) => {
        const shapes = [...square.querySelectorAll(".pile > circle")].map(disc);
        if (outlines) shapes.push(...[...square.querySelectorAll(".plastic")].flatMap(rim));
        return shapes.some((a) => covers.some((b) => Math.hypot(a.x - b.x, a.y - b.y) < a.r + b.r));
    });
    return [covers.length, hidden.map((square) => square.dataset.square)];
}"""
#: A large, which is widest, in each corner. One coaster is crowded, and one is locked.
CORNERS = (
    "Sc3 Sa6 Sf1 Sf6 Mc3 Ma6 Mf1 Mf6 Lc3 La6 Lf1 Lf6 Se4 Se5 Sd4 Sd5 Me4 Me6 Md4 Md6 Sb1 S/SW180"
)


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
        # Or Playwright would scroll, to get round what stops a double tap.
        expect(stage.page.locator(".shield")).to_have_count(0)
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


def test_nothing_on_a_coaster_hides_a_strength_or_a_corners_pyramid(new_page):
    page = new_page(phone=True, reduced_motion="reduce")
    Stage(page, *after("ambush", CORNERS))
    press(page, "stock:L", touch=True)
    press(page, "tile:NE", touch=True)
    for (width, height), facing in product(
        [(320, 568), (390, 844), (1280, 800)], range(0, 360, 90)
    ):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("(angle) => { board.facing = angle; }", facing)
        assert page.evaluate(HIDDEN_BY, [".grip span, .handles__lock", True]) == [4, []]
        assert page.evaluate(HIDDEN_BY, [".arrow span", False]) == [3, []]
        assert page.evaluate("document.documentElement.scrollWidth") == width


def contrast(locator, part):
    """Between the darkest and the lightest pixel in the middle `part` of an element."""
    box = locator.bounding_box()
    clip = {
        "x": box["x"] + box["width"] * (1 - part) / 2,
        "y": box["y"] + box["height"] * (1 - part) / 2,
        "width": box["width"] * part,
        "height": box["height"] * part,
    }
    shades = Image.open(BytesIO(locator.page.screenshot(clip=clip))).convert("L").getextrema()
    darkest, lightest = ((shade / 255) ** 2.2 + 0.05 for shade in shades)
    return lightest / darkest


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("ambush", {".square .pile > circle": 0.65, ".qr": 0.5}),
        ("four seats", {'[data-square="h5"] .pile': 0.5, '[data-square="d2"]': 0.6}),
    ],
)
def test_a_forced_dark_mode_and_forced_colours_leave_the_drawings_legible(new_page, name, parts):
    """A strength, a QR code, an ant on yellow, and the dot of a square that can be picked."""
    page = new_page(phone=True, reduced_motion="reduce", device_scale_factor=2)
    Stage(page, *POSITIONS[name])
    page.locator(".play__me").evaluate("(box, qr) => { box.innerHTML = qr; }", qr_svg("Hello"))
    page.locator(".qr").evaluate("(qr) => qr.setAttribute('width', 50)")
    devtools = page.context.new_cdp_session(page)
    for darkened, colours in [(True, "none"), (False, "active")]:
        page.emulate_media(forced_colors=colours)
        devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": darkened})
        found = {each: contrast(page.locator(each).first, part) for each, part in parts.items()}
        assert min(found.values()) >= 3, (darkened, found)


def test_a_round_makes_way_for_my_picks_but_the_reach_of_aimed_water_stays(new_page):
    page, start = new_page(phone=True), after("antshouse", "1:Ad1 2:Ad8", weapons="open")[0]
    turns = follow(start, "1:d2 2:d7 1:We6 2:Ga1 1:d3 2:c7 2:Wg4").turns
    drawn = page.locator(".trace, polyline.seat-1, polyline.seat-2")
    Stage(page, turns[2].position, last_recap(turns[:3]).events)
    expect(drawn).to_have_count(2 + 1 + 2)
    press(page, "square:d3", touch=True)
    expect(drawn).to_have_count(0)
    Stage(page, turns[-1].position, last_recap(turns).events)
    press(page, "stock:C", touch=True)
    expect(page.locator('[data-marks~="reach"]')).to_have_count(9)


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
