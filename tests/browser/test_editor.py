"""The position editor with scripts, by pointer and by keyboard."""

from playwright.sync_api import expect

from tests.support.audits import audit
from tests.support.pages import expect_pile, press, square


def test_setting_up_a_position_and_playing_it(server, new_page):
    page = new_page()
    page.goto(f"{server.url}/editor/ambush")
    # Presses that come while an answer is awaited are all kept, in order.
    held = []
    page.route("**/editor/ambush?*", lambda route: held.append(route), times=1)
    with page.expect_request("**/editor/ambush?*"):
        square(page, "a1").dblclick()
    page.get_by_role("radio", name="Blue: small").check()
    square(page, "b1").click()
    for key in ("ArrowUp", "Shift+L", "Backspace", "ArrowLeft", "m"):
        page.keyboard.press(key)
    held[0].continue_()
    verdict = page.locator("#verdict")
    expect(verdict).to_contain_text("not 3 to 1")
    expect_pile(page, "a2", "Red: medium")

    page.get_by_label("Paid by Blue to turn coasters: medium").select_option("1")
    expect(verdict).to_have_text("Blue to move")
    audit(page)
    page.reload()
    expect_pile(page, "a1", "strength 2")
    press(page, "Play the computer")
    press(page, "Start the game")
    expect_pile(page, "a1", "strength 2")
    expect(page.locator(".stock[data-offer]").first).to_be_visible()
