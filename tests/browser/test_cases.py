"""From a report to a warning, an annulment and their messages, in three browsers."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.audits import audit
from tests.support.pages import open_settings, press, settle
from tests.support.servers import Server

SET_UP = """
import json
from tests.staff.admins import staff
from tests.support.showcase import BLUNDER, Reader
from tests.support.tables import Party

party = Party(rated=True).play(BLUNDER)
people = [*party.people.values(), staff("boss", is_superuser=True)]
print(json.dumps([party.id, *(Reader(person).at("").cookies for person in people)]))
"""


@pytest.fixture
def site():
    with Server() as site:
        yield site


def follow(page, name):
    """Returns once the link's page has loaded."""
    with page.expect_navigation():
        page.get_by_role("link", name=name).first.click()


def act(admin, link, button, reason):
    follow(admin, link)
    audit(admin)
    admin.get_by_label("Reason").fill(reason)
    with admin.expect_navigation():
        press(admin, button)


def test_a_report_is_dealt_with_and_everyone_is_told(site, new_page):
    table_id, *jars = json.loads(site.shell(SET_UP))
    ann, bob, admin = pages = [new_page(phone=True) for _ in jars]
    for page, jar in zip(pages, jars, strict=True):
        page.context.add_cookies([{"name": key, "value": jar[key], "url": site.url} for key in jar])
    for page in ann, bob:
        page.goto(f"{site.url}/t/{table_id}")
        settle(page)

    open_settings(ann)
    follow(ann, "Report this game")
    audit(ann)
    ann.get_by_label("A thrown game").check()
    ann.get_by_label("What happened?").fill("He gave it away.")
    with ann.expect_navigation():
        press(ann, "Send the report")
    expect(ann.get_by_text("Reported to the admin.")).to_be_in_viewport()
    settle(ann)

    admin.goto(f"{site.url}/admin/")
    follow(admin, "Ambush · Ann, Bob")
    expect(admin.get_by_text("He gave it away.")).to_be_visible()
    audit(admin)
    act(admin, "Annul the game", "Annul 1 game", "Thrown")
    expect(bob.get_by_role("heading", name="Ann wins (annulled)")).to_be_visible()
    expect(bob.get_by_text("Your rating")).to_have_count(0)
    act(admin, "Warn", "Warn Bob", "Play fair")
    expect(admin.get_by_label("Reason")).to_have_value("Play fair")
    press(admin, "Close the case")
    expect(admin.get_by_text("No cases are waiting.")).to_be_visible()

    follow(ann, "You have a message from the admins.")
    for told in "annulled 1 of your games", "has dealt with the game":
        expect(ann.get_by_text(told)).to_be_visible()
    follow(bob, "You have a message from the admins.")
    expect(bob.get_by_text("Reason: Play fair")).to_be_visible()
    audit(bob)
    press(bob, "I understand")
    bob.wait_for_url(f"**/t/{table_id}")
    settle(bob)


def test_a_tables_page_gains_the_verdicts_as_the_engine_finishes(site, new_page):
    table_id, *_players, jar = json.loads(site.shell(SET_UP))
    admin = new_page()
    admin.context.add_cookies([{"name": key, "value": jar[key], "url": site.url} for key in jar])
    admin.goto(f"{site.url}/admin/tables/table/{table_id}/change/")
    expect(admin.locator(".timeline")).to_contain_text("better was")
    expect(admin.locator("#evidence .is-mistake").first).to_be_visible()
