"""Back may show a form just as it was sent, id and all."""

import re

from playwright.sync_api import expect


def test_a_form_that_is_gone_back_to_and_sent_again_opens_another_table(server, new_page):
    # A page that the test itself serves is not on loopback, so Chromium gives it no socket.
    new_page.expect_errors("ERR_BLOCKED_BY_LOCAL_NETWORK_ACCESS_CHECKS")
    page, tables = new_page(), set()
    kept = page.goto(address := f"{server.url}/new/ambush").text()

    def as_a_cache_would(route):
        if route.request.method == "GET":
            route.fulfill(body=kept, content_type="text/html")
        else:
            route.fallback()

    page.route(address, as_a_cache_would)
    for _ in range(2):
        page.locator("form.setup button.button--primary").first.press("Enter")
        expect(page).to_have_url(re.compile("/t/"))
        tables.add(page.url)
        page.go_back()
    assert len(tables) == 2
