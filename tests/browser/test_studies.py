"""Drawing on a board, and a study in several browsers."""

import re

from playwright.sync_api import expect

from tests.browser.test_study_games import menu_after, pile, step
from tests.support.audits import audit
from tests.support.pages import Company, click_move, post, press, prompt, square
from tests.support.wire import Wire


def shapes(page):
    return page.locator(".shape:not(.shape--begun)")


def listed(page):
    return page.locator(".turns")


def centre(page, name):
    box = square(page, name).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def save(page, button="Save as a study"):
    press(page, button)
    page.wait_for_url("**/study/*")
    page.get_by_text("This study", exact=True).click()
    return page.get_by_label("Link for writing", exact=True).input_value()


def test_shapes_are_drawn_by_mouse_finger_and_keyboard(server, new_page):
    page = new_page()
    page.goto(f"{server.url}/analysis/ambush?moves=Sb3")
    page.locator(".board[data-ready]").wait_for()
    page.mouse.move(*centre(page, "a1"))
    page.mouse.down(button="right")
    page.mouse.move(*centre(page, "c3"))
    page.mouse.up(button="right")
    page.get_by_role("button", name="Draw arrows and circles").press("Enter")
    for key in ("Enter", "ArrowUp", "ArrowRight", "Enter", "Enter", "Enter", "Escape"):
        page.keyboard.press(key)
    expect(page.locator("#marks")).to_contain_text("a1→c3 a1→b2 ○b2")
    step(page, "Previous move")
    expect(shapes(page)).to_have_count(0)
    step(page, "Next move")
    expect(shapes(page)).to_have_count(3)
    expect(page).to_have_url(re.compile("node="))

    phone = new_page(phone=True)
    phone.goto(page.url)
    phone.get_by_role("button", name="Draw arrows and circles").tap()
    for name in ("a1", "c3", "f1", "f4"):
        square(phone, name).tap()
    expect(phone.locator("#marks")).to_contain_text("a1→b2 ○b2 f1→f4")
    expect(shapes(phone)).to_have_count(3)
    expect(listed(phone).locator("li")).to_have_count(2)


def test_two_edit_a_study_while_a_third_follows_wanders_and_comes_back(server, new_page):
    new_page.expect_errors("ERR_INTERNET_DISCONNECTED", "status of 404")
    ada, bo, reader = new_page(), new_page(), new_page(phone=True)
    wire = Wire(reader)
    ada.goto(f"{server.url}/analysis/ambush?moves=Sb3+Sc3")
    ada.get_by_text("Comment and mark").click()
    ada.get_by_label("Your comment on move 2").fill("Typed, and never saved by hand")
    bo.goto(save(ada))
    press(bo, "Start writing")
    reader.goto(ada.url)
    expect(listed(reader)).to_contain_text("never saved by hand")
    asked = []
    reader.on("request", lambda request: "/static/" in request.url or asked.append(request.url))

    click_move(ada, menu_after("ambush", "Sb3 Sc3", 1), "Md3")
    expect(pile(reader, "d3")).to_be_visible()
    expect(pile(bo, "d3")).to_be_visible()
    assert asked == [], "Following takes no request"

    bo.get_by_label("Your comment on move 3").fill("Half a thou")
    press(ada, "Delete from here")
    expect(pile(reader, "d3")).to_have_count(0)
    bo.context.set_offline(True)
    press(bo, "Save the comment")
    expect(bo.get_by_role("alert")).to_contain_text("did not answer")
    bo.context.set_offline(False)
    bo.get_by_label("Your comment on move 3").fill("Half a thought")
    press(bo, "Save the comment")
    expect(listed(ada)).to_contain_text("Half a thought")
    reader.set_viewport_size({"width": 320, "height": 568})
    ada.get_by_label("Your comment on move 2").fill("Look at d3")
    press(ada, "Save the comment")
    expect(prompt(reader)).to_have_text("Look at d3")

    step(reader, "Go to the start")
    wire.cut()
    click_move(ada, menu_after("ambush", "Sb3 Sc3", 1), "Sf6")
    expect(listed(bo)).to_contain_text("Sf6")
    wire.mend()
    expect(listed(reader)).to_contain_text("Sf6")
    expect(pile(reader, "b3")).to_have_count(0)
    press(reader, "Follow again")
    expect(pile(reader, "f6")).to_be_visible()
    press(ada, "Promote")
    press(bo, "Present")
    expect(pile(reader, "d3")).to_be_visible()
    expect(pile(ada, "d3")).to_be_visible()
    audit(reader)

    ada.get_by_text("Replace the link for writing").click()
    press(ada, "Replace it")
    expect(bo.get_by_text("Your link for writing no longer works")).to_be_visible()
    audit(ada)
    for text in ("This study", "Delete this study"):
        ada.get_by_text(text, exact=True).click()
    press(ada, "Delete it")
    expect(reader.get_by_role("alert")).to_contain_text("may have deleted it")
    expect(ada).to_have_url(re.compile("/games$"))


def test_a_commentary_keeps_up_with_its_game(server, new_page):
    players = Company(server.url, [new_page(scripts=False) for _ in range(2)], after="Sb3")
    cy, reader = new_page(), new_page(phone=True)
    cy.goto(players.pages[1].url.replace("/t/", "/replay/") + "/try")
    save(cy, "Commentate in a study")
    reader.goto(cy.url)
    players.post(["Sc3"])
    expect(pile(cy, "c3")).to_be_visible()
    expect(pile(reader, "c3")).to_be_visible()
    click_move(cy, menu_after("ambush", "Sb3 Sc3", 1), "Sf6")
    players.post(["Sa1"])
    expect(listed(reader)).to_contain_text("places a small on a1")
    expect(pile(reader, "f6")).to_be_visible()
    step(cy, "Previous move")
    step(cy, "Next move")
    expect(pile(reader, "a1")).to_be_visible()
    players.post(["Sa6"])
    expect(pile(reader, "a6")).to_be_visible()

    cy.get_by_label("Your comment on move 4").fill("Still typ")
    players.post(["Sf1"])
    expect(listed(reader)).to_contain_text("places a small on f1")
    expect(reader.locator("#step-count")).to_have_text("4 / 5")
    post(players.pages[2], players.url, action="resign")
    expect(listed(cy)).to_contain_text("resigns")
    press(cy, "Save the comment")
    expect(listed(reader)).to_contain_text("Still typ")
