"""Every state of a table, on the ordinary page: accessible, fitting, light and quick to answer."""

import pytest
from playwright.sync_api import expect

from tests.board.clicks import press as pick
from tests.support.audits import audit
from tests.support.pages import (
    Company,
    expect_pile,
    host_table,
    move_list,
    press,
    prompt,
    settle,
    type_move,
)
from tests.support.sweeps import if_exhaustive, sampled
from tests.support.wire import Wire

GAMES = ["ambush", "quicksand", "antshouse"]
MOST_BYTES = 100_000
TRANSFERS = """() => ["navigation", "resource"]
    .flatMap((type) => performance.getEntriesByType(type))
    .map(({ name, transferSize }) => [name, transferSize])"""


@pytest.mark.parametrize("phone", [True, *if_exhaustive(False)])
def test_the_way_to_a_table_and_the_dead_ends(server, new_page, phone):
    new_page.expect_errors("status of 40[34]")
    host, friend = new_page(phone=phone), new_page(phone=phone)
    host.goto(f"{server.url}/new/antshouse")
    host.get_by_text("Who starts, clock and lobby").click()
    audit(host)
    invite = host_table(host, server.url, "antshouse", name="W" * 40, seats=4)
    audit(host)
    for address in (invite, host.url, invite[:-1], f"{server.url}/nowhere"):
        friend.goto(address)
        audit(friend)
    host.get_by_text("More choices").click()
    audit(host)
    press(host, "Cancel the table")
    press(host, "Yes, cancel it")
    expect(host.get_by_label("Invite link")).to_have_count(0)
    audit(host)


@pytest.mark.parametrize("phone", [True, False])
@sampled("True")
def test_a_game_from_its_start_to_its_result(server, new_page, phone):
    new_page.expect_errors("ERR_FAILED")
    ann, bob = new_page(phone=phone), new_page(phone=phone)
    wire = Wire(ann)
    company = Company(server.url, [ann, bob], after="Sb3 Sc3", clock="5+3").play("Md3 Sa6")
    bob.locator("#chat-text").fill("well played")
    press(bob, "Send")
    press(bob, "Offer a draw")
    type_move(ann, "Sz9")
    expect(ann.get_by_role("alert")).to_contain_text("z9")
    audit(ann)
    press(bob, "Previous turn")
    expect(prompt(bob)).to_contain_text("Move 3 of 4")
    audit(bob)
    wire.cut()
    expect(ann.get_by_text("The site cannot be reached")).to_be_visible()
    audit(ann)
    press(bob, "Resign")
    audit(bob)
    press(bob, "Yes, resign")
    expect(bob.locator(".result")).to_be_visible()
    audit(bob)
    bob.goto(company.invite)
    audit(bob)


def test_a_sealed_order_a_reveal_and_a_duel(server, new_page):
    ann = new_page(phone=True)
    company = Company(server.url, [ann, new_page()], "antshouse", after="Ad1 Ad8 d2 d7 d3 d6 d4 d5")
    company.play("1:e4")
    audit(ann)
    company.play("2:e4")
    audit(ann)
    ann.reload()
    expect(ann.get_by_role("button", name="Rock")).to_be_visible()
    audit(ann)


@pytest.mark.parametrize("game", GAMES)
@sampled("quicksand")
def test_the_page_is_light_and_asks_no_other_host(server, new_page, game):
    company = Company(server.url, [host := new_page(), new_page()], game)
    first_visit = new_page(storage_state=host.context.storage_state())
    with first_visit.expect_websocket() as opened:
        first_visit.goto(company.url)
    settle(first_visit)
    transfers = dict(first_visit.evaluate(TRANSFERS))
    assert opened.value.url.startswith(server.socket_url)
    assert all(address.startswith(server.url) for address in transfers)
    assert all(transfers.values())
    assert sum(transfers.values()) < MOST_BYTES


def test_only_the_finished_move_waits_for_the_server(server, new_page):
    new_page.expect_errors("ERR_FAILED.*/state")
    ann = new_page()
    wire = Wire(ann)
    Company(server.url, [ann, new_page()], "quicksand")
    expect(ann.locator(".board[data-ready]")).to_be_visible()
    wire.loses_replies = True
    asked = []
    ann.on("request", lambda request: asked.append(request.url))
    for name in ("stock:M", "square:b5", "tile:NE", "turn:180"):
        before = prompt(ann).inner_text()
        pick(ann, name)
        assert prompt(ann).inner_text() != before
    assert wire.sent == []
    # The page polls when its socket has gone quiet, whatever is picked.
    assert [url for url in asked if not url.endswith(("/state", ".svg"))] == []
    press(ann, "Confirm")
    expect(prompt(ann)).to_contain_text("Sending")
    expect_pile(ann, "b5", "Red: medium")
    expect(move_list(ann)).to_have_count(0)


@pytest.mark.parametrize("scripts", [True, False])
@sampled("True")
def test_the_newest_move_stays_in_view(server, new_page, scripts):
    ann, watcher = new_page(), new_page(phone=True, scripts=scripts)
    company = Company(server.url, [ann, new_page()], after="Sc4 Sd4 Se2 Sd4 Mb5 Sb2 Lb4 Se6")
    watcher.goto(company.url)
    company.play("Me3 Me5")
    press(ann, "Resign")
    press(ann, "Yes, resign")
    for page in (ann, watcher):
        expect(move_list(page)).to_have_count(11)
        pane, last = (
            page.locator(".history__list").bounding_box(),
            move_list(page).last.bounding_box(),
        )
        assert pane["y"] <= last["y"] <= pane["y"] + pane["height"] - last["height"]
