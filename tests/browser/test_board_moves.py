"""Building a move on the board, by mouse, finger and keyboard, and with scripts off."""

import random

import pytest
from playwright.sync_api import expect

from games import all_games
from icehouse.board import BoardView, encode_menu, fragments
from tests.board.clicks import click_move, press
from tests.board.gestures import own_choices
from tests.board.stage import Stage, after
from tests.support.sweeps import sampled

each_game = pytest.mark.parametrize("game", all_games(), ids=lambda game: game.key)

LOOK = """() => ({
    prompt: document.querySelector(".prompt").innerText.split(/\\s+/).join(" ").trim(),
    paths: document.querySelectorAll(".board__paths polyline").length,
    squares: [...document.querySelectorAll(".square")].map((square) => [
        square.dataset.marks, square.dataset.ghost, square.lastChild.innerHTML,
    ]),
    offers: [...document.querySelectorAll(".board [data-offer]")].map((button) => [
        button.value, button.dataset.offer, button.title, button.ariaPressed, button.dataset.wide,
    ]),
})"""


def keys(page, *names):
    for name in names:
        page.keyboard.press(name)


@each_game
@sampled("ambush", "antshouse")
def test_clicks_spell_moves_and_updates_draw_what_the_server_would(new_page, game):
    stage = Stage(new_page(reduced_motion="reduce"), *after(game.key, game.sample))
    dice = random.Random(3)
    for _ in range(4):
        position = stage.position
        moves = {seat: dice.choice([*position.menu(seat).moves()]) for seat in position.awaited}
        click_move(stage.page, stage.menu, moves[stage.seat])
        assert stage.sent[-1] == moves[stage.seat]
        stage.page.mouse.move(0, 0)
        stage.advance(moves)
    plain = Stage(new_page(scripts=False), stage.position, stage.events, scripts=False)
    assert stage.page.evaluate(LOOK) == plain.page.evaluate(LOOK)


@each_game
@sampled("quicksand")
def test_each_pick_looks_the_same_with_scripts_off(new_page, game):
    live = Stage(new_page(phone=True, reduced_motion="reduce"), *after(game.key, game.sample))
    plain = Stage(new_page(scripts=False), live.position, live.events, scripts=False)
    move = max(live.menu.moves(), key=len)
    for choice in own_choices(live.menu, move):
        press(live.page, f"{choice.spot}:{choice.key}", touch=True)
        press(plain.page, f"{choice.spot}:{choice.key}")
        if not plain.sent:
            assert live.page.evaluate(LOOK) == plain.page.evaluate(LOOK)
    if not plain.sent:
        plain.page.locator('.prompt [name="move"]:visible').click()
    assert plain.sent == [move]


def test_a_finger_previews_a_placement_and_its_capture_then_confirms(new_page):
    stage = Stage(new_page(phone=True), *after("ambush", "Sa1 Sb1"))
    press(stage.page, "stock:M", touch=True)
    press(stage.page, "square:c1", touch=True)
    expect(stage.square("c1")).to_have_attribute("data-ghost", "coming")
    expect(stage.square("b1")).to_have_attribute("data-marks", "taken")
    assert stage.sent == []
    stage.page.get_by_role("button", name="Confirm").tap()
    assert stage.sent == ["Mc1"]


def test_a_finger_sees_what_yielding_captures_before_it_is_played(new_page):
    stage = Stage(new_page(phone=True), *after("ambush", "Sb2 Sc2 Se1 Se2"))
    for name in ("stock:S", "tile:SE", "turn:90", "button:yield"):
        press(stage.page, name, touch=True)
    expect(stage.square("d2")).to_have_attribute("data-marks", "taken")
    assert stage.sent == []
    stage.page.get_by_role("button", name="Confirm").tap()
    assert stage.sent == ["S/SE90~"]


def test_arrows_can_be_compared_and_taken_back(new_page):
    stage = Stage(new_page(), *after("ambush", "Sa1"))
    for name in ("stock:S", "tile:SW", "turn:90"):
        press(stage.page, name)
    expect(stage.square("a3").locator(".pile")).to_be_visible()
    press(stage.page, "turn:270")
    expect(stage.square("c1").locator(".pile")).to_be_visible()
    stage.page.get_by_role("button", name="Back").click()
    expect(stage.square("a1").locator(".pile")).to_be_visible()
    assert stage.sent == []


def test_a_move_is_pending_until_it_is_refused_and_can_then_be_made_again(new_page):
    stage = Stage(new_page(), *after("ambush"))
    click_move(stage.page, stage.menu, "Sb3")
    expect(stage.page.locator(".prompt__line")).to_have_text("Sending your move…")
    expect(stage.page.locator("[data-offer]")).to_have_count(0)
    stage.page.evaluate("board.refuse()")
    expect(stage.square("b3").locator(".pile")).to_have_count(0)
    click_move(stage.page, stage.menu, "Sc3")
    assert stage.sent == ["Sb3", "Sc3"]


def test_an_update_keeps_the_draft_and_the_focus_but_a_new_turn_starts_afresh(new_page):
    stage = Stage(new_page(), *after("antshouse", "1:Ad1 2:Ae8"))
    update = """([parts, menu, turn]) => {
        board.update({ ...parts, caption: `Turn ${turn}` });
        board.offer(menu, { sealing: true, turn });
    }"""
    data = [fragments(stage.position.scene()), encode_menu(stage.menu)]
    press(stage.page, "square:d2")
    press(stage.page, "stock:W")
    stage.page.evaluate(update, [*data, 1])
    water = stage.page.locator('[data-stash="1"] [value="stock:W"]')
    expect(water).to_be_focused()
    expect(water).to_have_attribute("aria-pressed", "true")
    stage.page.evaluate(update, [*data, 2])
    expect(stage.page.locator("[aria-pressed]")).to_have_count(0)


def test_a_whole_move_by_keyboard(new_page):
    stage = Stage(new_page(), *after("quicksand"))
    stage.square("a6").focus()
    keys(stage.page, "n", "ArrowRight", "Enter", "ArrowRight", "ArrowDown", "Enter")
    keys(stage.page, "Enter", "Escape", "n", "ArrowRight", "Enter", "ArrowRight", "Enter")
    assert stage.sent == []
    keys(stage.page, "Enter")
    assert stage.sent == ["Mb5/NE180"]
    expect(stage.square("b5")).to_be_focused()


@pytest.mark.parametrize(("facing", "above"), [(0, "d5"), (90, "c4"), (180, "d3"), (270, "e4")])
@sampled("90-c4", "180-d3")
def test_arrow_keys_go_the_screens_way(new_page, facing, above):
    stage = Stage(new_page(), *after("antshouse"), facing=facing)
    stage.square("d4").focus()
    keys(stage.page, "ArrowUp")
    expect(stage.square(above)).to_be_focused()
    assert stage.square(above).bounding_box()["y"] < stage.square("d4").bounding_box()["y"] - 10
    expect(stage.page.locator('.square[tabindex="0"]')).to_have_count(1)


def test_a_square_is_named_with_its_contents(new_page):
    stage = Stage(new_page(), *after("antshouse", "1:Ad1 2:Ae8"))
    expect(stage.square("d1")).to_have_accessible_name("d1, Red's home, Blue's goal: Red's ant")
    expect(stage.square("d4")).to_have_accessible_name("d4: empty")


def test_two_boards_on_a_page_keep_to_themselves(new_page):
    stage = Stage(new_page(), *after("quicksand"))
    view = BoardView(stage.position.scene(), seat=1, menu=stage.menu, name="trial")
    stage.page.evaluate(
        """(html) => {
            document.querySelector(".play").insertAdjacentHTML("afterend", html);
            new board.constructor(document.getElementById("trial"));
        }""",
        f'<div id="trial">{view.stash(1)}{view.board()}{view.prompt()}</div>',
    )
    first, second = stage.page.locator(".play"), stage.page.locator("#trial")
    first.locator('[data-offer][value="stock:S"]').press("Enter")
    second.locator('[data-offer][value="stock:L"]').press("Enter")
    assert first.locator("[aria-pressed]").get_attribute("value") == "stock:S"
    assert second.locator("[aria-pressed]").get_attribute("value") == "stock:L"
    stage.page.keyboard.press("Escape")
    assert [each.locator("[aria-pressed]").count() for each in (first, second)] == [1, 0]
