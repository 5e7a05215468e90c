"""The home page, and what browsers and crawlers ask for."""

import re
from urllib.robotparser import RobotFileParser

import pytest
from django.contrib.staticfiles import finders
from django.urls import reverse
from PIL import Image

from games import all_games
from tests.support.tables import Party

pytestmark = pytest.mark.django_db


def test_a_stranger_sees_every_game_with_one_query(client, django_assert_num_queries):
    with django_assert_num_queries(1):  # For the announcements.
        page = client.get("/").text
    for game in all_games():
        for name in ("tables:new", "study:lesson"):
            assert f'href="{reverse(name, args=[game.key])}"' in page
    assert page.count('class="board board--') == len(all_games()) + 1  # And the daily puzzle.
    assert "2 players" in page
    assert "2–4 players" in page


def test_a_card_has_three_actions_and_the_rest_are_one_tap_deeper(client):
    cards = re.findall(r'<li class="card box.*?</li>', client.get("/").text, re.DOTALL)
    for card, length in zip(cards, ("10–25 min", "10–60 min", "15–30 min"), strict=True):
        actions = re.findall(r">([^<>]+)</(?:a|button)>", card)
        assert actions == ["Play a friend", "Play the computer", "Learn"]
        assert length in card
    assert ["Try this first" in card for card in cards] == [True, False, False]
    deeper = client.get("/new/quicksand").text
    for way in ("Play on this device", "Find an opponent", 'href="/computer/quicksand"'):
        assert way in deeper


def test_someone_who_has_played_is_not_told_what_to_try_and_sees_no_empty_list():
    page = Party().play("Sa1 Sa6 leave").client(1).get("/").text
    assert "Try this first" not in page
    assert "People you have played" in page
    assert "Your clubs" not in page


def test_a_returning_visitor_sees_the_games_that_wait_for_their_move():
    party = Party()
    page = party.client(1).get("/").text
    assert "1 game waits for your move" in page
    assert f'href="/t/{party.id}"' in page
    assert party.id not in party.client(2).get("/").text


def test_the_link_preview_names_a_picture_that_exists(client, settings):
    settings.PUBLIC_URL = "https://games.example"
    tag = re.search(r'"og:image" content="https://games.example(.*?)"', client.get("/").text)
    assert client.get(tag[1]).content.startswith(b"\x89PNG")


def test_the_manifest_has_the_sites_name_and_real_icons(client, settings):
    settings.SITE_NAME = 'The "Club"'
    manifest = client.get(reverse("pages:manifest")).json()
    assert manifest["name"] == 'The "Club"'
    assert len(manifest["icons"]) == 3
    for icon in manifest["icons"]:
        with Image.open(finders.find("img/" + icon["src"].rpartition("/")[2])) as image:
            assert icon["sizes"] == f"{image.width}x{image.height}"


def test_robots_may_draw_a_preview_but_not_wander_through_analysis(client):
    robots, table = RobotFileParser(), Party().table
    robots.parse(client.get("/robots.txt").text.splitlines())
    shared = (f"/t/{table.id}/picture.png", f"/replay/{table.id}/1/picture.png", "/study/0")
    for address in ("/", "/lobby", table.invite_path, *shared):
        assert robots.can_fetch("*", address)
    assert not robots.can_fetch("*", reverse("study:analysis", args=[table.game]))


def test_the_favicon_leads_to_an_icon(client):
    assert finders.find("img/" + client.get("/favicon.ico").url.rpartition("/")[2])
