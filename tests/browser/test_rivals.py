"""Coming back to a friend: challenges, the live count, and push."""

import json
import re

from playwright.sync_api import expect

from tests.support.audits import audit
from tests.support.browsers import SITE_DOWN
from tests.support.pages import (
    Company,
    hide,
    host_table,
    join,
    move_list,
    press,
    prompt,
    settle,
    type_move,
)
from tests.support.programs import wait_until
from tests.support.push import PushService
from tests.support.servers import Server
from tests.support.wire import Wire

# Chromium's own push service is on the internet, so only its subscription is stood in for.
_SUBSCRIBE = """
  PushManager.prototype.subscribe = async () => (%s);
  Notification.requestPermission = async () => "granted";
"""


def test_two_taps_challenge_a_friend_who_is_called_from_any_page(server, new_page):
    ann, bob = new_page(phone=True), new_page(phone=True)
    Company(server.url, [ann, bob], after="Sa1 Sb2", rated="on")
    expect(ann.locator(".lifetime p")).to_have_count(0)
    press(bob, "Resign")
    press(bob, "Yes, resign")
    expect(ann.locator(".lifetime")).to_contain_text("Won 1, drawn 0, lost 0")

    bob.goto(f"{server.url}/learn")
    ann.goto(server.url)
    audit(ann)
    ann.get_by_text("People you have played").click()
    ann.get_by_role("link", name="Challenge").click()
    expect(ann.locator("#terms")).to_have_text("Rated")
    ann.get_by_text("More choices").click()
    ann.locator('[name="clock"][value="3+2"]').check()
    expect(ann.locator("#terms")).to_have_text("3 min + 2 s · Rated")
    audit(ann)
    press(ann, "Send the challenge")
    expect(bob.locator(".waiting-count")).to_contain_text("1 game waits for you")
    bob.get_by_role("link", name="Ann challenges you.").click()
    press(bob, "Accept")
    ann.get_by_role("link", name="Against Bob").click()
    expect(ann.get_by_text("Provisional")).to_be_visible()
    audit(ann)


def test_push_is_offered_with_an_invite_and_comes_once_the_page_is_hidden(new_page):
    new_page.expect_errors(
        SITE_DOWN, "ERR_FAILED.*/state"
    )  # The site stops before its pages close.
    with PushService() as service, Server(ICEHOUSE_PUSH_HOSTS=service.url) as site:
        ann, bob = new_page(phone=True, permissions=["notifications"]), new_page()
        ann.add_init_script(_SUBSCRIBE % json.dumps(service.subscription()))
        wire = Wire(ann)
        invite = host_table(ann, site.url, seat="2")
        press(ann, "Notify me when someone joins")
        expect(ann.get_by_text("This browser will notify you.")).to_be_visible()
        worker = ann.evaluate("async () => (await navigator.serviceWorker.ready).active.scriptURL")
        assert worker == f"{site.url}/sw.js"

        settle(ann)
        hide(ann)
        join(bob, invite, "Bob")
        expect(prompt(ann)).to_contain_text("Waiting for Bob")
        wire.cut()  # A page that has missed a move fetches its lists, which is not a look.
        type_move(bob, "Sa1")
        expect(move_list(bob)).to_have_count(1)
        wire.mend()
        expect(move_list(ann)).to_have_count(1)
        wait_until(lambda: any("your move" in push["body"] for push in service.received), "a push")
        assert re.match("Bob has joined", service.received[0]["body"])
        ann.goto(f"{site.url}/account/notices")
        audit(ann)
