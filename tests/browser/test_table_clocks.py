"""Countdowns while a page cannot hear the site, and when it can again."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.pages import Company, prompt
from tests.support.sweeps import sampled
from tests.support.wire import Wire

UNDER_FIVE_MINUTES = re.compile(r"^4:\d\d$")
#: One that closes no socket, as when the database was away.
_SHORT_OUTAGE = """
from datetime import timedelta
from django.db.models import F
from icehouse.tables.models import Pulse
Pulse.objects.update(downtime=F("downtime") + timedelta(milliseconds=1))
"""


def warning(page):
    return page.get_by_text("Reconnecting… Time may be running.")


@pytest.fixture
def wired(server, new_page):
    """Ann is to move. Her page's time and socket are in the test's hands."""
    new_page.expect_errors("ERR_FAILED")
    ann = new_page()
    ann.clock.install()
    wire = Wire(ann)
    Company(server.url, [ann, new_page()], after="Sa1 Sb2", clock="5+3")
    expect(ann.locator('[data-clock="1"]')).to_have_text(UNDER_FIVE_MINUTES)
    return ann, wire


@pytest.mark.parametrize("fault", ["closed", "silent"])
@sampled("silent")
def test_a_clock_counts_on_without_the_site_and_is_put_right_on_return(wired, fault):
    ann, wire = wired
    clock = ann.locator('[data-clock="1"]')
    if fault == "closed":
        wire.cut()
    else:
        wire.loses_replies = True
        ann.clock.run_for(9000)
    expect(warning(ann)).to_be_visible()
    ann.clock.fast_forward("02:00")
    expect(clock).to_have_text(re.compile(r"^2:\d\d$"))
    ann.clock.fast_forward("04:00")
    expect(clock).to_have_text("0:00")
    expect(warning(ann)).to_be_visible()
    expect(prompt(ann)).to_contain_text("Pick")
    expect(ann.locator(".result")).to_have_count(0)

    wire.mend()
    ann.clock.fast_forward(10_000)
    expect(warning(ann)).to_be_hidden()
    expect(clock).to_have_text(UNDER_FIVE_MINUTES)
    expect(clock).not_to_have_class(re.compile("is-unsure|is-low"))


def test_news_that_came_late_does_not_leave_a_clock_slow(wired):
    ann, wire = wired
    clock = ann.locator('[data-clock="1"]')
    ann.clock.pause_at(ann.evaluate("Date.now()") / 1000 + 1)
    long_ago = {"left": [540_000, 300_000], "running": [1], "full": 300_000}
    wire.say(state={}, regions={}, clock=long_ago, forfeit=None)
    expect(clock).to_have_text("9:00")
    ann.clock.resume()
    expect(clock).to_have_text(UNDER_FIVE_MINUTES)


def test_a_cards_time_left_is_put_right_on_return_and_after_an_outage(server, new_page):
    ann = new_page()
    ann.clock.install()
    wire = Wire(ann)
    bob = Company(server.url, [ann, new_page()]).play("Sa1 Sb2").pages[2]
    ann.goto(f"{server.url}/learn")
    expect(bob.get_by_text("you may claim the game")).to_be_attached()
    ann.get_by_role("link", name="My games").click()
    until_a_claim = ann.locator("time-left")
    expect(until_a_claim).to_have_text("6 days")
    wire.cut()
    expect(warning(ann)).to_be_visible()
    ann.clock.fast_forward("48:00:00")
    expect(until_a_claim).to_have_text("4 days")
    wire.mend()
    expect(warning(ann)).to_be_hidden()
    expect(until_a_claim).to_have_text("6 days")

    ann.clock.fast_forward("48:00:00")
    expect(until_a_claim).to_have_text("4 days")
    server.shell(_SHORT_OUTAGE)
    expect(until_a_claim).to_have_text("6 days")
