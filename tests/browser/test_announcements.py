"""A banner and a pause, as they reach pages that are already open."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.support.pages import Company, press
from tests.support.servers import Server

BOXES = """() => [...document.querySelectorAll("main :is(.board, .bar, button), nav a")]
    .map((each) => JSON.stringify(each.getBoundingClientRect()))"""
_ADMIN = (
    "from icehouse.people.models import Person;"
    "Person.objects.create_superuser('boss', password='a long password')"
)


def test_they_come_and_go_in_each_readers_zone_and_move_nothing(new_page):
    with Server() as server:  # Its own, since a banner would reach every other test's pages.
        server.shell(_ADMIN)
        admin = new_page(timezone_id="Asia/Tokyo")
        admin.goto(f"{server.url}/admin/announcements/")
        admin.locator("[name=username]").fill("boss")
        admin.locator("[name=password]").fill("a long password")
        admin.keyboard.press("Enter")
        ann, bob = new_page(phone=True, timezone_id="UTC"), new_page()
        Company(server.url, [ann, bob], after="Sb3 Sc3", clock="5+3")
        stranger = new_page(phone=True, locale="fr-FR", timezone_id="Asia/Dubai")
        stranger.goto(server.url)
        before = [page.evaluate(BOXES) for page in (ann, bob, stranger)]

        day = datetime.now(UTC) + timedelta(days=2)
        admin.get_by_label("Text").fill("We move to a new server. " * 6)
        admin.get_by_label("Date and time").fill(f"{day:%Y-%m-%d}T21:00")
        press(admin, "Put up the banner")
        for page, words in (ann, "12:00"), (bob, "We move"), (stranger, "16:00"):
            expect(page.locator("site-announcement")).to_be_in_viewport(ratio=1)
            expect(page.locator("site-announcement")).to_contain_text(words)
        assert [page.evaluate(BOXES) for page in (ann, bob, stranger)] == before
        box = ann.locator("site-announcement").bounding_box()
        assert box["y"] + box["height"] <= ann.locator(".play").bounding_box()["y"]

        with ann.expect_response("**/dismiss"):
            press(ann, "Dismiss this announcement")
        expect(ann.locator("site-announcement")).to_be_hidden()
        ann.reload()
        admin.get_by_label("Reason").fill("An upgrade")
        press(admin, "Pause new live games")
        expect(ann.locator("site-announcement")).to_contain_text("no new live games until")
        expect(admin.get_by_text("1 live game is running")).to_be_visible()
        press(bob, "Resign")
        press(bob, "Yes, resign")
        expect(admin.get_by_text("No live game is running")).to_be_visible()

        press(admin, "Remove the banner")
        expect(stranger.locator("site-announcement")).to_have_count(1)
        press(admin, "Let games start again")
        expect(stranger.locator("site-announcement")).to_have_count(0)
        for page in (admin, ann, bob, stranger):
            page.close()  # Before the server goes, which their consoles would report.
