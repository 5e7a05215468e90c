"""Faults that other game sites have shipped, each with its right outcome."""

import re

import pytest
from playwright.sync_api import expect

from tests.board.clicks import click_move
from tests.support.browsers import SITE_DOWN
from tests.support.pages import (
    Company,
    expect_pile,
    host_table,
    join,
    move_list,
    post,
    press,
    prompt,
    square,
    type_move,
)
from tests.support.programs import wait_until
from tests.support.servers import Server
from tests.support.wire import Wire


@pytest.fixture
def company(server, new_page):
    return Company(server.url, [new_page(), new_page()])


@pytest.fixture
def wired(server, new_page):
    new_page.expect_errors("ERR_FAILED")
    ann = new_page()
    wire = Wire(ann)
    return Company(server.url, [ann, new_page()], after="Sa1 Sb2", clock="5+3"), wire


def offline(page):
    return page.get_by_text("Reconnecting…")


def test_the_host_leaves_to_paste_the_link_and_returns_to_a_started_game(server, new_page):
    host = new_page()
    invite = host_table(host, server.url, clock="5+3")
    host.goto("about:blank")
    join(new_page(), invite, "Bob")
    host.go_back()
    expect(prompt(host)).to_contain_text("Pick")
    expect(host.get_by_role("timer")).to_have_text(["5:00", "5:00"])


def test_a_dropped_socket_says_so_and_catches_up_without_a_reload(wired):
    company, wire = wired
    ann = company.play("Sc4").pages[1]
    ann.evaluate("window.neverReloaded = true")
    wire.cut()
    expect(offline(ann)).to_be_visible()
    expect(ann.locator('[data-clock="2"]')).to_have_class(re.compile("is-unsure"))
    company.play("Sd5")
    wire.mend()
    expect(offline(ann)).to_be_hidden()
    expect(move_list(ann)).to_have_text(["Sa1", "Sb2", "Sc4", "Sd5"])
    expect_pile(ann, "d5", "Blue")
    expect(ann.locator('[data-clock="1"]')).to_have_class(re.compile("is-running"))
    assert ann.evaluate("window.neverReloaded")


def test_a_move_whose_reply_is_lost_looks_pending_and_is_stored_once(wired):
    company, wire = wired
    ann, bob = company.pages.values()
    wire.loses_replies = True
    ann.locator('[value="stock:S"][data-offer]').first.click()
    square(ann, "c4").click()
    expect(move_list(bob)).to_have_count(3)
    expect(prompt(ann)).to_contain_text("Sending")
    wire.cut()
    wire.mend()
    expect(prompt(ann)).to_contain_text("Waiting for Bob")
    expect(move_list(ann)).to_have_text(["Sa1", "Sb2", "Sc4"])
    ids = [message["id"] for message in wire.sent if message["move"] == "Sc4"]
    assert len(ids) > 1
    assert len(set(ids)) == 1
    expect(ann.get_by_role("alert")).to_have_count(0)


def test_a_stale_tabs_move_is_refused_and_the_tab_brought_up_to_date(wired, new_page):
    new_page.expect_errors("status of 409")
    company, wire = wired
    stale = company.pages[1]
    wire.cut()
    fresh = company.pages[1] = stale.context.new_page()
    fresh.goto(company.url)
    company.play("Sc4")
    type_move(stale, "Sf6")
    expect(stale.get_by_role("alert")).to_contain_text("moved on")
    wire.mend()
    expect(move_list(stale)).to_have_text(["Sa1", "Sb2", "Sc4"])


def test_a_game_goes_on_where_no_socket_gets_through(server, new_page):
    ann = new_page()
    ann.route_web_socket("**/live*", lambda socket: socket.close())
    Company(server.url, [ann, new_page()]).play("Sa1 Sb2 Sc3")
    expect(offline(ann)).to_be_hidden()


def test_a_page_polls_while_its_socket_is_held_back(server, new_page):
    ann = new_page()
    company = Company(server.url, [new_page(), ann])
    ann.route_web_socket("**/live*", lambda socket: None)  # It neither greets nor fails.
    ann.reload()
    company.play("Sa1")
    expect(move_list(ann)).to_have_count(1)


def test_an_error_that_is_not_its_answer_is_not_blamed_on_a_move(wired):
    company, wire = wired
    ann, bob = company.pages.values()
    wire.loses_replies = True
    click_move(ann, company.match.position.menu(1), "Sc4")
    expect(move_list(bob)).to_have_count(3)
    wire.say(answer="another", error="Too late", code=409)
    wire.say(error="Slow down", code=429)
    expect(ann.get_by_role("alert")).to_have_text("Slow down")
    expect(prompt(ann)).to_contain_text("Sending")
    wire.say(answer=wire.sent[-1]["id"], error="Not so", code=422)
    expect(prompt(ann)).to_contain_text("Pick")


def test_a_late_retry_does_not_seal_again_an_order_that_was_taken_back(server, new_page):
    new_page.expect_errors("ERR_FAILED")
    ann = new_page()
    wire = Wire(ann)
    company = Company(server.url, [ann, new_page()], "antshouse", after="Ad1 Ad8")
    wire.loses_replies = True
    click_move(ann, company.match.position.menu(1), "d2")
    other_tab = ann.context.new_page()
    other_tab.goto(company.url)
    press(other_tab, "Take it back")
    expect(prompt(other_tab)).to_contain_text("where your ant steps")
    ann.unroute("**/state")
    wire.cut()
    wire.mend()
    for tab in (ann, other_tab):
        expect(prompt(tab)).to_contain_text("where your ant steps")


def test_a_stalled_post_ends_with_a_message_and_blocks_nothing_else(server, new_page):
    ann = new_page()
    ann.clock.install()
    company = Company(server.url, [ann, new_page()], after="Sa1 Sb2")
    ann.route(company.url, lambda route: None, times=1)
    ann.locator("#chat-text").fill("hello")
    press(ann, "Send")
    press(ann, "Offer a draw")
    expect(ann.locator(".banners")).to_contain_text("Draw offered")
    ann.clock.fast_forward(8000)
    expect(ann.get_by_role("alert")).to_contain_text("did not answer")
    press(ann, "Send")
    expect(company.pages[2].locator(".chat__text")).to_have_text(["hello"])


def test_a_changed_name_leaves_no_trace_in_an_open_tab(company):
    ann, bob = company.play("Sa1 Sb2").pages.values()
    bob.locator("#chat-text").fill("hello")
    press(bob, "Send")
    expect(ann.locator(".chat__line")).to_contain_text("Bob")
    host_table(bob, company.url.partition("/t/")[0], name="Robert")
    expect(ann).to_have_title(re.compile("Ann, Robert"))
    expect(ann.locator(".play")).not_to_contain_text("Bob")


def test_seats_sealed_orders_and_clocks_outlast_a_restart(new_page):
    new_page.expect_errors("WebSocket", SITE_DOWN)
    with Server() as server:
        company = Company(
            server.url, [new_page(), new_page()], "antshouse", after="Ad1 Ad8", clock="5+3"
        )
        ann, bob = company.play("1:d2,Cc5").pages.values()
        server.kill()
        expect(offline(bob)).to_be_visible()
        server.start()
        expect(offline(bob)).to_be_hidden()
        expect(prompt(ann)).to_contain_text("Sealed: Step to d2 and")
        company.play("2:d7")
        expect_pile(ann, "c5", "cone")


def test_a_clock_shows_the_right_time_on_a_wrong_watch_and_never_goes_below_zero(server, new_page):
    new_page.expect_errors("ERR_FAILED")
    ann, bob = new_page(), new_page()
    ann.clock.install(time="2001-01-01T00:00:00")
    wire = Wire(ann)
    Company(server.url, [ann, bob], after="Sa1 Sb2", clock="5+3")
    clock = ann.locator('[data-clock="1"]')
    expect(clock).to_have_text(re.compile(r"^4:[3-5]\d$"))
    wire.loses_replies = True  # The next one would put the clock right.
    ann.clock.fast_forward("06:00")
    expect(clock).to_have_text("0:00")
    expect(clock).to_have_class(re.compile("is-low"))
    expect(bob.locator(".result")).to_have_count(0)


def test_a_spectator_who_steps_back_stays_there_while_moves_arrive(company, new_page):
    company.play("Sa1 Sb2 Sc4")
    spectator = new_page()
    spectator.goto(company.url)
    expect(company.pages[1].get_by_text("1 watching")).to_be_visible()
    spectator.keyboard.press("ArrowLeft")
    expect(prompt(spectator)).to_contain_text("Move 2 of 3")
    company.play("Sd5")
    expect(move_list(spectator)).to_have_count(4)
    for name in ("c4", "d5"):
        expect_pile(spectator, name, "empty")
    press(spectator, "Back to live")
    expect_pile(spectator, "d5", "Blue")
    spectator.get_by_role("link", name="Turn the board").click()
    expect(spectator.locator(".play .board")).to_have_attribute("data-facing", "90")


def test_a_half_typed_line_survives_a_move_and_each_line_appears_once(company):
    ann, bob = company.pages.values()
    field = bob.locator("#chat-text")
    field.fill("half a")
    ann.locator("#chat-text").fill("hello")
    press(ann, "Send")
    company.play("Sa1")
    press(ann, "Takeback")
    expect(bob.locator(".banners")).to_contain_text("Ann asks to take back")
    expect(field).to_be_focused()
    bob.keyboard.type(" line\n")
    press(bob, "Accept")
    for page in (ann, bob):
        expect(move_list(page)).to_have_count(0)
        expect(page.locator(".chat__text")).to_have_text(["hello", "half a line"])
    expect(field).to_be_empty()
    press(bob, "Mute Ann")
    expect(bob.locator(".chat__text:visible")).to_have_text(["half a line"])


def test_nothing_shifts_under_a_finger_and_a_tap_only_previews(server, new_page):
    company = Company(server.url, [new_page(), phone := new_page(phone=True)], clock="5+3")

    def layout():
        parts = (".play .board", ".play__prompt", ".play__me", ".play__others")
        return [phone.locator(part).bounding_box() for part in parts]

    before = layout()
    assert all(box["y"] + box["height"] <= 640 for box in before)
    company.play("Sb2 Sc2 Sd2")
    press(company.pages[1], "Offer a draw")
    expect(phone.locator(".banners")).to_contain_text("Ann offers a draw")
    phone.locator('[value="stock:S"][data-offer]').first.tap()
    square(phone, "e5").tap()
    expect(phone.get_by_role("button", name="Confirm")).to_be_visible()
    assert layout() == before
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360
    expect(move_list(company.pages[1])).to_have_count(3)


def test_the_opponents_move_is_announced_once_and_focus_stays(company):
    bob = company.pages[2]
    bob.evaluate("""() => {
        window.heard = [];
        new MutationObserver((changes) => changes.forEach(
            ({ addedNodes }) => addedNodes.forEach((line) => heard.push(line.textContent))
        )).observe(document.getElementById("announcer"), { childList: true });
    }""")
    square(bob, "f6").focus()
    company.play("Sa1")
    expect(bob).to_have_title(re.compile("Your move"))
    expect(bob.locator("#favicon")).to_have_attribute("href", re.compile("alert"))
    expect(square(bob, "f6")).to_be_focused()
    assert bob.evaluate("heard") == ["Ann places a small on a1", "Your move"]


def test_a_rematch_takes_players_and_spectators_along(company, new_page):
    ann, bob = company.play("Sa1 Sb2").pages.values()
    spectator = new_page()
    spectator.goto(company.url)
    spectator.locator("#chat-text").fill("go on")
    press(spectator, "Send")
    expect(spectator.locator(".chat__text")).to_have_text(["go on"])
    press(bob, "Resign")
    expect(bob.locator(".chat__text")).to_have_count(0)
    press(bob, "Yes, resign")
    expect(bob.locator(".chat__text")).to_have_text(["go on"])
    press(ann, "Rematch")
    press(bob, "Accept")
    for page in (ann, bob, spectator):
        expect(page.locator(".tally")).to_contain_text("Game 2")
    assert ann.url == bob.url == spectator.url != company.url
    expect(prompt(bob)).to_contain_text("Pick")


def test_a_friend_in_another_browser_gets_their_seat_and_the_first_can_undo_it(company, new_page):
    ann, first = company.play("Sa1").pages.values()
    first.goto("about:blank")
    expect(ann.locator('[data-seat="2"]').get_by_role("img", name="Away")).to_be_visible()
    second = company.pages[2] = new_page()
    wait_until(lambda: second.goto(company.invite) and second.get_by_text("I am Bob").count())
    press(second, "I am Bob")
    press(ann, "Approve")
    company.play("Sb2")
    first.goto(company.url)
    press(first, "Take my seat back")
    expect(first.get_by_label("Move", exact=True)).to_be_visible()
    expect(second.get_by_role("alert")).to_contain_text("no longer has a seat")


def test_the_waiting_room_follows_who_comes_and_goes(server, new_page):
    host, bob, cleo = new_page(), new_page(), new_page()
    invite = host_table(host, server.url, "antshouse", seats=4)
    join(bob, invite, "Bob")
    join(cleo, invite, "Cleo")
    expect(bob.locator(".seats")).to_contain_text("Cleo")
    press(bob, "Stand up")
    host.get_by_text("More choices").click()
    press(host, "Replace the invite")
    expect(host.get_by_label("Invite link")).not_to_have_value(invite)
    press(host, "Start with 2 players")
    expect(cleo.locator('.play__me [data-seat="2"]')).to_contain_text("Cleo")
    expect(prompt(bob)).to_contain_text("Waiting for Ann")


def test_play_goes_on_while_scripts_are_slow_or_lost_and_the_rest_catches_up(server, new_page):
    new_page.expect_errors("ERR_FAILED")
    ann, bob = new_page(), new_page(scripts=False)
    company = Company(server.url, [ann, bob], after="Sa1")
    post(bob, company.url, action="chat", text="rude", id="1")
    slow, late = [], re.compile(r"/table/(alerts|chat|lists|unread)\.js")
    ann.route("**/board/grid.js", lambda route: slow.append(route))
    ann.route("**/state", lambda route: route.abort())
    ann.route(late, lambda route: route.abort())
    with ann.expect_websocket() as opened:
        ann.reload(wait_until="commit")
    with opened.value.expect_event("framereceived", lambda frame: '"ply":2' in frame):
        post(bob, company.url, turn=1, move="Sb2")
    slow[0].continue_()
    expect_pile(ann, "b2", "Blue")

    ann.locator('[value="stock:S"][data-offer]').first.click()
    square(ann, "c4").click()
    expect(prompt(ann)).to_contain_text("Waiting for Bob")
    for line in ("one", "two"):
        ann.locator("#chat-text").fill(line)
        ann.locator("#chat-text").press("Enter")
        expect(ann.locator("#chat-text")).to_have_value("")
    ann.locator("[data-mute]").dispatch_event("click")
    post(bob, company.url, turn=3, move="Sd5")
    expect_pile(ann, "d5", "Blue")

    ann.unroute(late)
    expect(move_list(ann)).to_have_text(["Sa1", "Sb2", "Sc4", "Sd5"])
    expect(ann.locator(".chat__line:visible")).to_contain_text(["one", "two"])
    expect(ann.get_by_text("rude")).to_be_hidden()
    expect(ann).to_have_title(re.compile("Your move"))
