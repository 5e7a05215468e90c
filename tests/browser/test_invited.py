"""An invited site, from the admin's link to an expulsion, in real browsers."""

import pytest
from playwright.sync_api import expect

from tests.support.audits import illegible
from tests.support.pages import host_table, join, settle
from tests.support.servers import Server

PASSWORD = "a long password"


def legible(page):
    page.set_viewport_size({"width": 320, "height": 568})
    assert illegible(page) == [], page.url


@pytest.fixture
def site():
    with Server(ICEHOUSE_ACCESS="invited") as site:
        site.manage(
            "createsuperuser", "--noinput", "--username=boss", DJANGO_SUPERUSER_PASSWORD=PASSWORD
        )
        yield site


def test_a_pupil_comes_in_by_a_link_and_is_expelled_at_the_table(site, new_page):
    new_page.expect_errors("status of 40[13]")
    admin, pupil = new_page(), new_page(phone=True)
    admin.goto(f"{site.url}/admin/admission/")
    admin.get_by_role("link", name="Sign in").click()
    admin.get_by_label("Username").fill("boss")
    admin.get_by_label("Password").fill(PASSWORD)
    admin.keyboard.press("Enter")
    admin.get_by_label("Whom it is for").fill("Class 5")
    admin.keyboard.press("Enter")
    link = admin.get_by_label("Invite link").input_value()

    invite = host_table(admin.context.new_page(), site.url, name="Teacher")
    pupil.goto(invite)
    expect(pupil.get_by_role("heading")).to_have_text("This site is by invitation")
    legible(pupil)
    pupil.goto(link)
    legible(pupil)
    pupil.get_by_label("Your name").fill("Cat")
    pupil.get_by_role("button", name="Come in").click()
    pupil.wait_for_url(f"{site.url}/")
    join(pupil, invite, "Cat")
    settle(pupil)

    admin.reload()
    admin.get_by_label("Cat").check()
    admin.get_by_label("Reason").fill("Not in this class")
    admin.keyboard.press("Enter")
    expect(pupil.get_by_role("alert")).to_contain_text("Reason: Not in this class")
    legible(pupil)

    admin.context.close()
    site.stop()
    del site.env["ICEHOUSE_ACCESS"]
    site.start()
    assert "was by invitation, and is now open to anyone" in site.log
