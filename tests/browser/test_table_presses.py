"""A second press does nothing more than the first, and no control changes under a finger."""

from contextlib import contextmanager
from itertools import cycle

import pytest
from playwright.sync_api import expect

from tests.board.clicks import press as pick
from tests.support.pages import Company, move_list, press, prompt, square, type_move, typing

# The page counts the presses that reach a control, across page loads.
COUNTER = """addEventListener("click", ({ target, detail }) => {
    if (detail && target.closest("button, a, summary, label")) sessionStorage.reached += "x";
}, true)"""


@contextmanager
def stopped_time(page):
    """The gap between two taps is then exact, however busy the machine is."""
    page.wait_for_function("() => !document.querySelector('.shield')")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 8)
    yield
    page.clock.resume()


def middle(control):
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Finger:
    """Taps everything twice, 100 to 400 ms apart. The second lands on what the first brought."""

    def __init__(self, new_page):
        self.page = new_page(phone=True, reduced_motion="reduce")
        self.page.clock.install()
        self.page.add_init_script(COUNTER)
        self._gaps = cycle((400, 100, 250))

    def tap(self, control, until):
        page = self.page
        if isinstance(control, str):
            control = page.get_by_role("button", name=control, exact=True).first
        if isinstance(until, str):
            until = page.get_by_text(until).locator("visible=true").first
        expect(control).to_be_enabled()
        point = middle(control)
        with stopped_time(page):
            page.evaluate("sessionStorage.reached = ''")
            page.touchscreen.tap(*point)
            expect(until).to_be_visible()
            page.wait_for_load_state()
            page.clock.run_for(next(self._gaps))
            page.touchscreen.tap(*point)
            assert page.evaluate("sessionStorage.reached") == "x", control


@pytest.fixture
def finger(new_page):
    return Finger(new_page)


def test_every_button_of_a_game_between_friends(server, new_page, finger):
    ann, bob = finger.page, new_page()
    Company(server.url, [ann, bob])
    finger.tap(ann.locator('[value="stock:S"][data-offer]').first, "Back")
    finger.tap(square(ann, "c3"), ann.get_by_role("button", name="Confirm"))
    finger.tap("Confirm", "Waiting for Bob")
    finger.tap("Takeback", "Takeback asked for")
    finger.tap("Withdraw", "no longer asks")
    finger.tap("Abort", "Abort this game")
    finger.tap("Keep playing", ann.locator("#table:not(:has(dialog[open]))"))
    type_move(bob, "Sd4")
    finger.tap("Offer a draw", "Draw offered")
    press(bob, "Decline")
    press(bob, "Takeback")
    finger.tap("Decline", "Ann says no")
    press(bob, "Takeback")
    finger.tap("Accept", "A move was taken back")
    expect(move_list(bob)).to_have_text(["Sc3"])
    type_move(bob, "Sd4")
    ann.locator("#chat-text").fill("oops")
    finger.tap("Send", "oops")
    finger.tap("Resign", "Resign this game?")
    finger.tap("Yes, resign", "Bob wins")
    finger.tap("Rematch", "Rematch offered")
    press(bob, "Decline")
    press(bob, "Rematch")
    finger.tap("Accept", "Game 2")
    expect(bob.locator(".tally")).to_be_visible()
    assert ann.url == bob.url


def test_every_button_of_a_sealed_turn(server, new_page, finger):
    ann = finger.page
    company = Company(server.url, [ann, new_page()], "antshouse", after="Ad1 Ad8 d2 d7 d3 d6 d4 d5")
    pick(ann, "square:e4", touch=True)
    finger.tap("Seal my order", "Take it back")
    finger.tap("Take it back", ann.locator(".prompt[data-asking]"))
    company.play("1:e4 2:e4", by=typing)
    finger.tap("Rock", "Take it back")
    expect(prompt(ann)).to_contain_text("Sealed: Rock")


def test_every_button_from_the_home_page_to_a_game_against_the_computer(server, finger):
    page = finger.page
    page.goto(server.url)
    finger.tap(page.get_by_role("link", name="Play a friend").first, "Create invite link")
    finger.tap("Create invite link", "Your table is ready")
    invite = page.get_by_label("Invite link").input_value()
    page.get_by_text("More choices").press("Enter")
    finger.tap("Replace the invite", page.locator(f'#invite-link:not([value="{invite}"])'))
    page.get_by_text("More choices").press("Enter")
    finger.tap("Cancel the table", "Cancel this table?")
    finger.tap("Yes, cancel it", "This table has closed")
    page.goto(server.url)
    finger.tap("Play the computer", page.locator(".board[data-ready]"))
    for done in (2, 4):
        finger.tap("Hint", page.get_by_role("button", name="Confirm"))
        finger.tap("Confirm", move_list(page).nth(done - 1))
    finger.tap("Take back my move", page.locator(".moves:not(:has(> :nth-child(3)))"))
    expect(move_list(page)).to_have_count(2)


def test_a_lessons_verdict_is_not_skipped(server, finger):
    page = finger.page
    page.goto(f"{server.url}/learn/ambush/lesson")
    pick(page, "stock:S", touch=True)
    page.locator('.square[data-offer="next"]').first.tap()
    finger.tap("Confirm", page.locator(".exercise__feedback"))
    expect(page.locator(".exercise__feedback")).to_be_visible()


def test_an_offer_that_slides_under_a_finger_is_not_accepted(server, new_page, finger):
    ann, bob = finger.page, new_page()
    Company(server.url, [ann, bob], after="Sa1 Sb2")
    press(bob, "Takeback")
    expect(ann.locator(".banners")).to_contain_text("take back")
    press(bob, "Offer a draw")
    expect(ann.get_by_text("offers a draw").first).to_be_attached()
    with stopped_time(ann):
        point = middle(ann.get_by_role("button", name="Accept"))
        press(bob, "Withdraw")
        expect(ann.locator(".banners")).not_to_contain_text("take back")
        ann.evaluate("sessionStorage.reached = ''")
        ann.touchscreen.tap(*point)
        assert ann.evaluate("sessionStorage.reached") == ""
    press(ann, "Accept")
    expect(bob.locator(".result")).to_contain_text("Draw")


def test_a_stepper_takes_every_press(server, new_page, finger):
    page = finger.page
    Company(server.url, [page, new_page()], after="Sa1 Sb2 Sc4")
    point = middle(page.get_by_role("button", name="Previous turn"))
    with stopped_time(page):
        for _ in range(2):
            page.touchscreen.tap(*point)
        expect(prompt(page)).to_contain_text("Move 1 of 3")


def test_a_button_that_gives_under_a_press_is_not_taken_for_a_new_one(server, new_page):
    ann = new_page(reduced_motion="reduce")
    ann.clock.install()
    company = Company(server.url, [ann, new_page()], "antshouse", after="Ad1 Ad8 d2")
    expect(ann.get_by_role("button", name="Take it back")).to_be_visible()
    with stopped_time(ann):
        company.play("2:d7", by=typing)
        expect(ann.locator('[data-playing="narrated"]')).to_be_attached()
        ann.keyboard.press("Escape")
        pick(ann, "square:d3")
        ann.clock.run_for(100)
        ann.mouse.move(*middle(ann.get_by_role("button", name="Seal my order")))
        ann.mouse.down()
        company.play("2:d6", by=typing)
        expect(ann.locator(".play__others .is-ready")).to_be_visible()
        ann.mouse.up()
    expect(move_list(ann)).to_have_count(4)
