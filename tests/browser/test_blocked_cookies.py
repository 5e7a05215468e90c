"""A browser that is set to block cookies, and with them all storage."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import Company, host_table, move_list, press, square
from tests.support.sweeps import sampled


def expect_the_cause(page):
    expect(page.get_by_role("alert")).to_contain_text("This needs cookies")


@pytest.mark.parametrize("scripts", [True, False])
@sampled("True")
def test_whatever_needs_a_cookie_says_so(server, new_page, tmp_path, scripts):
    new_page.expect_errors("status of 403")
    page = new_page(scripts=scripts, cookieless_profile=tmp_path)
    page.goto(host_table(new_page(), server.url))
    page.locator("#name").press("Enter")
    expect_the_cause(page)
    for address, button in [
        ("/new/ambush", "Create invite link"),
        ("/events/new", "Create invite link"),
        ("/learn", "Français"),
    ]:
        page.goto(server.url + address)
        press(page, button)
        expect_the_cause(page)
    page.goto(f"{server.url}/learn/ambush/lesson")
    square(page, "c3").click()
    expect_the_cause(page)


def test_a_table_can_be_watched_and_says_why_its_seat_and_chat_fail(server, new_page, tmp_path):
    new_page.expect_errors("status of 403", "denied permission to use Service Worker")
    company = Company(server.url, [new_page(), new_page()])
    page = new_page(cookieless_profile=tmp_path)
    # The page as a player got it before blocking cookies. Its socket then comes without them.
    seated = company.pages[1].request.get(company.url)
    page.context.grant_permissions(["local-network-access"])  # A routed page counts as remote.
    page.route(company.url, lambda route: route.fulfill(response=seated), times=1)
    page.goto(company.url)
    expect(page.get_by_role("alert")).to_contain_text("Your seat needs cookies")
    company.play("Sa1")
    expect(move_list(page)).to_have_count(1)
    page.locator("#chat-text").fill("go on")
    press(page, "Send")
    expect_the_cause(page)
    expect(page.locator("#chat-text")).to_have_value("go on")
