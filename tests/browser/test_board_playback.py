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
    stage.page.clock.install()
    stage.page.clock.pause_at("2100-01-01")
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
    stage.page.clock.install()
    stage.page.clock.pause_at("2100-01-01")
    stage.advance(ORDERS, narrated=True)
    press(stage.page, "square:a8")
    expect(stage.page.locator("[data-playing]")).to_have_count(0)
    expect(stage.page.get_by_role("button", name="Confirm")).to_be_visible()
    assert stage.sent == []
