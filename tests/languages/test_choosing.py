"""The language follows the browser, until the visitor picks another."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import press


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("accepted", "language", "rules"),
    [
        ("", "en", "Rules"),
        ("de-DE,de;q=0.9", "en", "Rules"),
        ("fr-CA", "fr", "Règles"),
        ("de,en;q=0.5,fr;q=0.8", "fr", "Règles"),
        ("pl-PL,pl;q=0.9,en;q=0.8", "pl", "Zasady"),
    ],
)
def test_a_page_is_in_the_best_language_that_the_browser_accepts(client, accepted, language, rules):
    response = client.get("/learn", headers={"Accept-Language": accepted})
    assert f'<html lang="{language}">' in response.text
    assert f"{rules}</a>" in response.text
    assert "Accept-Language" in response["Vary"]


@pytest.mark.parametrize("scripts", [True, False])
def test_a_visitor_switches_language_in_place_and_it_stays(server, new_page, scripts):
    page = new_page(locale="en-GB", scripts=scripts)
    lesson = f"{server.url}/learn/ambush/lesson?step=2"
    page.goto(lesson)
    press(page, "Français")
    expect(page.get_by_role("heading", name="Le sandwich")).to_be_visible()
    assert page.url == lesson
    page.goto(f"{server.url}/learn")
    expect(page.get_by_role("heading", level=1)).to_have_text("Apprendre les jeux")
    press(page, "English")
    expect(page.get_by_role("heading", level=1)).to_have_text("Learn the games")
