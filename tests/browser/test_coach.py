"""A first game's tips and threats, on a phone."""

from playwright.sync_api import expect

from tests.support.audits import illegible
from tests.support.pages import Company, move_list, post, prompt, square


def read(page, *beginnings):
    """These tips come in this order, and then none. No tip lies over the board, or moves it."""
    page.evaluate("scrollTo(0, 0)")
    tip, board = page.locator(".tip"), page.locator(".play__board").bounding_box()
    for beginning in beginnings:
        expect(tip).to_contain_text(beginning)
        box = tip.bounding_box()
        assert box["y"] + box["height"] <= board["y"]
        page.get_by_role("button", name="Got it").press("Enter")
    expect(tip).to_be_hidden()
    assert page.locator(".play__board").bounding_box() == board


def test_each_tip_is_told_once_and_threats_are_known_to_the_opponent(server, new_page):
    ann, bob = new_page(phone=True), new_page(phone=True)
    for page in ann, bob:
        page.clock.install()
        page.clock.pause_at(4_000_000_000)
    company = Company(server.url, [ann, bob])
    assert not illegible(ann)
    read(ann, "Trap an enemy", "in trees", "is a coaster", "Bob is shown which")
    company.post(["Sc4", "Sd4"])
    expect(ann.locator("[data-threatened]")).to_have_count(1)
    expect(square(ann, "c4")).to_have_attribute("data-threatened", "")
    read(ann, "its strength", "A red “!”")
    company.post(["Me4", "S/SW90"])
    expect(move_list(ann)).to_have_count(4)
    expect(ann.locator(".tip")).to_contain_text("A capture!")
    ann.clock.run_for(9000)  # Left alone, a tip makes way for the next.
    read(ann, "The coaster turned")

    for page in ann, bob:
        page.get_by_text("How to play").press("Enter")
    bob.get_by_label("Give me tips").press("Space")
    read(bob, "Ann is shown which")
    ann.get_by_label("Show which of my pieces").press("Space")
    expect(bob.locator(".sees-threats")).to_have_count(0)
    ann.get_by_label("Show which of my pieces").press("Space")
    read(bob, "Ann is shown which")

    company.post(["Sd5", "Sc5"])
    for page in ann, bob:
        page.reload()
        expect(page.locator("[data-threatened]").first).to_be_attached()
        read(page)


def test_a_tip_waits_until_the_story_reaches_its_event(server, new_page):
    ann = new_page(phone=True)
    ann.clock.install()
    ann.clock.pause_at(4_000_000_000)
    company = Company(server.url, [ann, new_page(scripts=False)], "antshouse", after="Ad1 Ad8")
    read(ann, "Race your ant", "Your home is painted")
    company.post(["1:d2,Wd6", "2:d7"])
    expect(prompt(ann)).to_contain_text("The orders for round 1 are shown")
    expect(ann.locator(".tip")).to_be_hidden()
    ann.keyboard.press("Escape")
    read(ann, "A splash!")


def test_no_tip_hides_the_time_for_a_first_move(server, new_page):
    ann = new_page(phone=True, locale="fr", viewport={"width": 320, "height": 568})
    bob = new_page(scripts=False)
    company = Company(server.url, [ann, bob], listed="on", open_to_anyone="on")
    expect(ann.locator(".tip")).to_be_visible()
    expect(ann.locator("[data-forfeit]")).to_be_visible()
    assert not illegible(ann)
    post(ann, company.url, action="cancel")  # Or the lobby would list it for other tests.
