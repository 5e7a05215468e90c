"""Playing a turn's events on the board."""

from playwright.sync_api import expect

from tests.board.clicks import click_move, press
from tests.board.stage import Stage, after

ANTS = "1:Ad1 2:Ae8"
ORDERS = {1: "d2,Ge7", 2: "e7"}
COUNT_ANIMATIONS = """() => {
    window.animated = [];
    const { animate } = Element.prototype;
    Element.prototype.animate = function (...rest) {
        animated.push(this.classList[0]);
        return animate.apply(this, rest);
    };
}"""


def paused(page):
    page.clock.install()
    page.clock.pause_at("2100-01-01")


def animated_by(stage, moves):
    stage.page.evaluate(COUNT_ANIMATIONS)
    stage.advance(moves)
    expect(stage.page.locator("[data-playing]")).to_have_count(0)
    return set(stage.page.evaluate("animated"))


def test_a_pyramid_lands_and_its_coaster_turns(new_page):
    stage = Stage(new_page(), *after("quicksand"))
    assert animated_by(stage, {1: "La1/SW90"}) >= {"plastic", "tile"}
    expect(stage.square("a3")).to_have_attribute("data-marks", "played")


def test_nothing_moves_for_those_who_prefer_that(new_page):
    stage = Stage(new_page(reduced_motion="reduce"), *after("quicksand"))
    assert animated_by(stage, {1: "La1/SW90"}) == set()


def test_the_mover_does_not_see_the_coaster_turn_twice(new_page):
    stage = Stage(new_page(), *after("quicksand"))
    click_move(stage.page, stage.menu, "La1/SW90")
    assert "tile" not in animated_by(stage, {1: "La1/SW90"})


def test_a_reveal_is_told_line_by_line_from_the_board_as_it_stood(new_page):
    stage = Stage(new_page(), *after("antshouse", ANTS))
    paused(stage.page)
    stage.advance(ORDERS, narrated=True)
    line = stage.page.locator(".prompt__line")
    expect(line).to_have_text(str(stage.events[0].phrase))
    expect(stage.square("d1").locator(".pile")).to_be_visible()
    for event in stage.events[1:]:
        while line.inner_text() != str(event.phrase):
            assert stage.page.locator("[data-playing]").count()
            stage.page.clock.run_for(400)
    stage.page.get_by_role("button", name="Skip").click()
    expect(line).to_have_text(str(stage.menu.prompt))
    expect(stage.square("d2").locator(".pile")).to_be_visible()

    stage.page.evaluate("void board.replay()")
    expect(stage.square("d1").locator(".pile")).to_be_visible()


def test_a_pick_skips_the_story_and_is_shown_before_it_is_sent(new_page):
    stage = Stage(new_page(), *after("antshouse", ANTS))
    paused(stage.page)
    stage.advance(ORDERS, narrated=True)
    press(stage.page, "square:a8")
    expect(stage.page.locator("[data-playing]")).to_have_count(0)
    expect(stage.page.get_by_role("button", name="Confirm")).to_be_visible()
    assert stage.sent == []


def test_a_stash_changes_when_the_story_gets_there(new_page):
    stage = Stage(new_page(reduced_motion="reduce"), *after("antshouse", ANTS))
    paused(stage.page)
    stage.advance(ORDERS, narrated=True)
    glasses = stage.page.locator('[data-stash="1"] [value="stock:G"]')
    line = stage.page.locator(".prompt__line")
    while "kills" not in line.inner_text():
        assert glasses.inner_text() == "×4"
        stage.page.clock.run_for(400)
    expect(glasses).to_have_text("×3")
    assert stage.page.locator("[data-playing]").count()
    assert stage.page.evaluate("sounds") == ["place", "move", "capture"]


def test_a_running_clock_ends_the_story_and_keeps_the_next_from_being_narrated(new_page):
    stage = Stage(new_page(), *after("antshouse", ANTS))
    paused(stage.page)
    stage.advance({1: "d2", 2: "e7"}, narrated=True)
    expect(stage.page.locator('[data-playing="narrated"]')).to_have_count(1)
    stage.page.evaluate("board.hurried = true")
    assert not stage.page.locator("[data-playing]").count()
    stage.advance({1: "d3", 2: "e6"}, narrated=True)
    assert stage.page.locator(".prompt__line").inner_text() == str(stage.menu.prompt)


def test_an_ant_leaves_the_cone_on_its_square_behind(new_page):
    stage = Stage(new_page(), *after("antshouse", f"{ANTS} 1:d2 2:e7,Cd2"))
    stage.page.evaluate(COUNT_ANIMATIONS.replace("this.classList[0]", "this.dataset.piece"))
    stage.advance({1: "d3", 2: "e6"})
    expect(stage.page.locator("[data-playing]")).to_have_count(0)
    assert set(stage.page.evaluate("animated")) == {None, "ant-1"}


def test_with_no_motion_a_turn_makes_its_weightiest_sound(new_page):
    stage = Stage(new_page(reduced_motion="reduce"), *after("ambush", "Sa1 Sb1"))
    stage.advance({1: "Mc1"})
    assert stage.page.evaluate("sounds") == ["capture"]
