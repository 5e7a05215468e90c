"""Sounds, notifications and the tab's title: how a table calls for a look."""

import re

from playwright.sync_api import expect

from tests.support.pages import (
    Company,
    host_table,
    join,
    move_list,
    open_settings,
    post,
    press,
    prompt,
    typing,
)

# Real notes and notifications are still made. A headless page always has the focus.
SPIES = """
window.alerts = [];
window.focused = false;
document.hasFocus = () => focused;
const { setValueAtTime } = AudioParam.prototype;
AudioParam.prototype.setValueAtTime = function (value, at) {
    if (value) alerts.push(value);
    return setValueAtTime.call(this, value, at);
};
window.Notification = class extends Notification {
    constructor(title, options) { super(title, options); alerts.push(title); }
};
"""


def heard(page, act):
    page.evaluate("alerts.length = 0")
    act()
    return tuple(page.evaluate("alerts"))


def say(page, text):
    page.locator("#chat-text").fill(text)
    press(page, "Send")


def test_the_sound_can_be_muted_and_notifications_are_opt_in(server, new_page):
    ann, bob = new_page(), new_page(permissions=["notifications"], reduced_motion="reduce")
    bob.add_init_script(SPIES)
    company = Company(server.url, [ann, bob])

    def play(move):
        company.play(move)
        expect(move_list(bob)).to_have_count(company.ply)

    open_settings(bob)
    assert heard(bob, lambda: play("Sa1"))
    play("Sb2")
    bob.get_by_label("Play sounds").uncheck()
    bob.get_by_label("Notify me while this tab is open").check()
    bob.wait_for_function("() => JSON.stringify(localStorage).includes('notify')")
    bob.reload()
    assert heard(bob, lambda: play("Sc4")) == ("Your move",)


def test_a_slow_game_offers_push_and_no_second_way_to_be_notified(server, new_page):
    ann = new_page(permissions=["notifications"])
    join(new_page(scripts=False), host_table(ann, server.url, pace="days", rated=True), "Bob")
    expect(ann.locator(".board[data-ready]")).to_be_visible()
    expect(ann.locator(".place")).to_have_text("Ambush")
    open_settings(ann)
    expect(ann.get_by_role("button", name="Notify me when it is my move")).to_be_visible()
    expect(ann.get_by_label("Play sounds")).to_be_visible()
    expect(ann.get_by_label("Notify me while this tab is open")).to_be_hidden()


def test_each_kind_of_event_has_a_sound_of_its_own(server, new_page):
    ann, bob = new_page(), new_page(audible=True, reduced_motion="reduce")
    bob.add_init_script(f"{SPIES} focused = true;")
    company = Company(server.url, [ann, bob])
    open_settings(bob)

    def sound_of(act, *arguments):
        return heard(bob, lambda: (act(*arguments), bob.wait_for_function("() => alerts.length")))

    sounds = [sound_of(company.play, move) for move in ("Sb3", "S/NE90")]
    company.play("Sa1 Sc3", by=typing)
    sounds += [
        sound_of(company.play, "Md3"),
        sound_of(say, ann, "hello"),
        sound_of(press, ann, "Offer a draw"),
        sound_of(press, bob, "Accept"),
    ]
    expect(bob.locator(".moves__gain")).to_have_text("Score 1–0")
    assert len(set(sounds)) == 6


def test_unread_chat_and_offers_show_on_a_phone_and_in_the_title(server, new_page):
    ann, bob = new_page(phone=True), new_page()
    Company(server.url, [ann, bob]).play("Sa1 Sb2 Sc4", by=typing)
    ann.evaluate("scrollTo(0, 0)")
    say(bob, "hello")
    press(bob, "Offer a draw")
    for _visit in range(2):
        expect(ann).to_have_title(re.compile(r"^\(1\) ● Bob offers a draw"))
        expect(ann.get_by_role("button", name="Accept")).to_be_in_viewport()
        ann.reload()
    press(ann, "Unread chat: 1")
    expect(ann.locator(".chat__text")).to_be_in_viewport()
    expect(ann).to_have_title(re.compile("^● Bob"))


def test_scrolled_to_the_foot_of_a_phone_i_miss_nothing(server, new_page):
    new_page.expect_errors("ERR_FAILED")
    ann, bob = new_page(phone=True, reduced_motion="reduce"), new_page(scripts=False)
    company = Company(server.url, [ann, bob], after="Sa1 Sb2 Sc4")
    home = ann.request.get(f"{server.url}/account").text()
    challenge = server.url + re.search(r"/p/\w+", home)[0] + "/challenge"
    bob.close()  # Only its cookies are needed.

    def expect_banner(words):
        banner = ann.locator(".banner:visible")
        expect(banner).to_contain_text(words)
        expect(banner).to_be_in_viewport(ratio=1)
        expect(ann.locator(".play .board")).not_to_be_in_viewport()
        expect(ann.locator(".shield")).to_have_count(0)

    def scroll_down():
        ann.evaluate("scrollTo(0, 1e6)")

    scroll_down()
    expect(ann.get_by_role("banner").get_by_role("link", name="Ambush")).to_be_in_viewport()
    company.post(["Sd5"])
    expect_banner("Your move")
    post(bob, company.url, action="offer:draw")
    expect_banner("Bob offers a draw.")
    ann.route(company.url, lambda route: route.abort(), times=1)
    press(ann, "Resign")
    press(ann, "Yes, resign")
    scroll_down()
    expect_banner("The site did not answer")
    ann.get_by_role("alert").click()
    post(bob, company.url, action="resign")
    expect_banner("Ann wins · Resignation")
    press(ann, "To the board")
    press(ann, "Rematch")
    scroll_down()
    expect_banner("Rematch offered")
    decline = ann.get_by_role("button", name="Withdraw").get_attribute("value")
    post(bob, company.url, action=decline)
    expect_banner("Bob says no to the rematch.")

    post(bob, challenge, name="Bob")
    call = ann.get_by_role("link", name="Bob challenges you.")
    expect(call).to_be_in_viewport(ratio=1)
    press(ann, "Not now")
    ann.reload()
    expect(ann.locator(".call a")).to_be_attached()
    expect(call).to_be_hidden()
    post(bob, company.url, action="offer:rematch")
    press(ann, "Rematch")
    expect(ann).not_to_have_url(company.url)


def test_looking_back_i_still_see_that_it_is_my_move(server, new_page):
    ann, bob = new_page(), new_page()
    company = Company(server.url, [ann, bob], after="Sa1 Sb2 Sc4")
    press(ann, "Previous turn")
    expect(ann.get_by_role("button", name="Back to live")).to_be_visible()
    company.play("Sd5")
    press(ann, "Back to your move")
    expect(prompt(ann)).to_contain_text("Pick")
