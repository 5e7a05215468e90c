"""Dragging, picking the square first, confirming as a preference, and premoves."""

import random

import pytest
from playwright.sync_api import expect

from games import all_games
from tests.board.clicks import click_move, drag, drag_move, press, trace
from tests.board.gestures import Carry, Turn
from tests.board.stage import Stage, after
from tests.support.sweeps import sampled

each_hand = pytest.mark.parametrize("touch", [False, True], ids=["mouse", "finger"])
JUMP = "Sa1/NE90 Sb1/NE90"


def button(stage, name):
    return stage.page.get_by_role("button", name=name, exact=True)


def line(stage):
    return stage.page.locator(".prompt__line")


@each_hand
@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.key)
@sampled("ambush-finger", "quicksand-mouse", "antshouse-finger")
def test_drags_spell_moves(new_page, game, touch):
    page = new_page(phone=touch, reduced_motion="reduce")
    stage = Stage(page, *after(game.key, game.sample), facing=90 * touch)
    dice = random.Random(5)
    for _ in range(3):
        position = stage.position
        moves = {seat: dice.choice([*position.menu(seat).moves()]) for seat in position.awaited}
        drag_move(page, stage.menu, moves[stage.seat], touch=touch)
        assert stage.sent[-1] == moves[stage.seat]
        stage.advance(moves)
    assert page.evaluate("scrollY") == 0


@each_hand
@pytest.mark.parametrize(
    ("opening", "gestures", "move"),
    [
        ("", [Carry("stock:M", "square:b5"), Turn("NW", 270)], "Mb5/NW270"),
        (JUMP, [Carry("square:a1", "square:c1"), Turn("SE", 180)], "a1-c1/SE180"),
    ],
)
def test_a_quicksand_move_is_two_gestures(new_page, opening, gestures, move, touch):
    stage = Stage(new_page(phone=touch), *after("quicksand", opening))
    for gesture in gestures:
        drag(stage.page, gesture, touch=touch)
    assert stage.sent == [move]


def test_a_tap_counts_straight_after_a_flick(new_page):
    stage = Stage(new_page(phone=True, reduced_motion="reduce"), *after("ambush", "Sa1 Sb1"))
    flick = Carry("stock:M", "square:b1").points(
        lambda at: stage.page.locator(at).first.bounding_box()
    )
    small = stage.page.locator('[value="stock:S"][data-offer]').first.bounding_box()
    tap = small["x"] + small["width"] / 2, small["y"] + small["height"] / 2
    trace(stage.page, flick, touch=True, at_once=True)
    trace(stage.page, [tap], touch=True, at_once=True)
    expect(stage.page.locator('[value="stock:S"][aria-pressed="true"]').first).to_be_visible()


def test_a_quicksand_placement_is_four_taps(new_page):
    stage = Stage(new_page(phone=True), *after("quicksand"))
    for name in ("stock:M", "square:b5", "tile:SE|turn:180"):
        press(stage.page, name, touch=True)
    button(stage, "Confirm").tap()
    assert stage.sent == ["Mb5/SE180"]


def test_a_drag_previews_its_capture_and_a_miss_or_escape_plays_nothing(new_page):
    stage = Stage(new_page(), *after("ambush", "Sa1 Sb1"))
    drag(stage.page, Carry("stock:M", "square:c1"), release=False)
    expect(stage.square("b1")).to_have_attribute("data-marks", "taken")
    stage.page.keyboard.press("Escape")
    stage.page.mouse.up()
    drag(stage.page, Carry("stock:M", "square:b1"))
    expect(stage.page.locator(".board-hand, [data-ghost]")).to_have_count(0)
    assert stage.sent == []


def test_a_coaster_previews_its_turn_and_can_be_turned_back(new_page):
    stage = Stage(new_page(), *after("ambush", "Sa1"))
    points = Turn("SW", 90).points(lambda at: stage.page.locator(at).bounding_box())
    trace(stage.page, points, release=False)
    expect(stage.square("a3").locator(".pile")).to_be_visible()
    for point in reversed(points):
        stage.page.mouse.move(*point)
    stage.page.mouse.up()
    expect(stage.square("a1").locator(".pile")).to_be_visible()
    assert stage.sent == []


def test_the_square_can_be_picked_first(new_page):
    stage = Stage(new_page(), *after("ambush", "Sa1 Sb1"))
    stage.square("e5").click()
    stage.square("c1").click()
    expect(line(stage)).to_have_text("Pick what goes on c1")
    press(stage.page, "stock:M")
    assert stage.sent == ["Mc1"]


def test_the_square_can_be_picked_first_by_keyboard(new_page):
    stage = Stage(new_page(), *after("ambush", "Sa1 Sb1"))
    stage.square("c1").press("Enter")
    stage.page.keyboard.press("Enter")
    assert stage.sent == ["Sc1"]


@pytest.mark.parametrize(
    ("setting", "touch", "asks"),
    [("Always", False, True), ("Never", True, False), ("When a slip is likely", True, True)],
)
def test_confirming_is_a_preference_that_outlasts_the_page(new_page, setting, touch, asks):
    page = Stage(new_page(phone=touch), *after("ambush")).page
    page.get_by_label("Confirm my moves").select_option(label=setting)
    stage = Stage(page, *after("ambush"))
    expect(page.locator("#confirming :checked")).to_have_text(setting)
    press(page, "square:b3", touch=touch)
    assert button(stage, "Confirm").is_visible() == asks
    assert stage.sent == ([] if asks else ["Sb3"])


@pytest.mark.parametrize(("reply", "sent"), [("La1/SW90", ["Mb5/NE90"]), ("Lb5/SW90", [])])
def test_a_premove_is_sent_only_if_the_real_menu_has_it(new_page, reply, sent):
    stage = Stage(new_page(), *after("quicksand"))
    stage.wait_as(2)
    expect(line(stage)).to_have_text("Waiting")
    click_move(stage.page, stage.position.provisional_menu(2), "Mb5/NE90")
    expect(button(stage, "Cancel the move")).to_be_visible()
    assert stage.sent == []
    stage.advance({1: reply})
    assert stage.sent == sent
    expect(stage.page.locator("[aria-pressed]")).to_have_count(0)


def test_a_cancelled_premove_is_not_sent(new_page):
    stage = Stage(new_page(), *after("ambush"))
    stage.wait_as(2)
    press(stage.page, "square:e5")
    button(stage, "Cancel the move").click()
    stage.advance({1: "Sa1"})
    assert stage.sent == []


def test_a_drag_goes_on_when_the_turn_arrives(new_page):
    stage = Stage(new_page(), *after("ambush", "Sa1 Sf6"))
    stage.wait_as(2)
    drag(stage.page, Carry("stock:M", "square:e5"), release=False)
    stage.advance({1: "Sb2"})
    stage.page.mouse.up()
    assert stage.sent == ["Me5"]
