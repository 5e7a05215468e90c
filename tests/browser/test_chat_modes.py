import re

from playwright.sync_api import expect

from tests.support.pages import post, reopen


def test_phrases_and_a_clubs_setting_reach_open_pages(server, new_page):
    ann, bob, watcher = new_page(), new_page(locale="pl"), new_page()
    event = post(ann, f"{server.url}/events/new", name="Ann", plays="on")
    club = server.url + re.search(r"/c/\w+", event.text())[0]
    post(bob, re.search(r"http\S+/join/\w+", event.text())[0], name="Bob")
    started = post(ann, event.url, action="start")
    table = server.url + re.search(r"/t/\w+", started.text())[0]
    for page in (ann, bob, watcher):
        reopen(page, table)

    ann.locator("#chat-text").fill("typed")
    ann.locator("#chat-text").press("Enter")
    expect(ann.locator("#chat-text")).to_have_value("")
    ann.locator("#chat-text").fill("half a li")
    ann.get_by_role("button", name="Good luck!").dblclick()
    expect(bob.locator(".chat__text")).to_have_text(["typed", "Powodzenia!"])
    expect(ann.locator("#chat-text")).to_have_value("half a li")

    ann.get_by_text("Settings and sharing").click()
    ann.get_by_role("button", name="Turn the spectators’ chat off").click()
    expect(watcher.locator(".chat")).to_contain_text("turned off at this table")
    expect(watcher.locator(".phrases")).to_have_count(0)
    expect(ann.get_by_role("button", name="Turn the spectators’ chat on")).to_be_visible()

    post(ann, club, action="chat:phrases")
    expect(bob.locator(".chat__text")).to_have_text(["Powodzenia!"])
    expect(ann.locator("#chat-text")).to_have_count(0)
    post(ann, club, action="chat:on")
    expect(ann.locator("#chat-text")).to_have_value("half a li")

    post(bob, table, action="resign")  # Or the club's page would call him back to the table.
    bob.goto(club)
    bob.get_by_role("button", name="Dzięki!").press("Enter")
    expect(bob.locator(".chat__text")).to_have_text(["Dzięki!"])
    post(ann, club, action="chat:off")
    expect(bob.locator("[data-chat] :is(button, [name=text])")).to_have_count(0)
