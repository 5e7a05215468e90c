import re

import pytest
from django.utils.html import escape, strip_tags
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from games import records
from icehouse.board import fragments
from icehouse.board.drawings import emblem
from icehouse.study.presenters.graph import score_graph
from icehouse.study.sources import save_game
from icehouse.tables.models import Offer
from icehouse.tables.services import moves, offers
from tests.support.tables import Party

pytestmark = pytest.mark.django_db

TIES = "1:Ad1 2:Ad8 1:d2,Ch4 2:d7,Ch4 " + "1:rock 2:rock " * 900


def test_each_move_has_a_page_with_its_position_and_its_story(client):
    party = Party().play("Sb3 Sc3 Md3")
    assert set(client.get(f"/replay/{party.id}/2").context["view"].scene.piles) == {"b3", "c3"}
    page = client.get(f"/replay/{party.id}/3")
    assert set(page.context["view"].scene.piles) == {"b3", "d3"}
    for words in ("Ann", "Bob", "1 + 2 beats 1", f'href="/replay/{party.id}/1"'):
        assertContains(page, words)


def test_stories_name_whoever_made_the_move_with_their_colour(client):
    opening = records.read_one('[Game "ambush"] Sb3').turns
    party = Party(opening=opening).play("Sc3 1:leave")

    def told(url):
        return [row.story[0] for row in client.get(url).context["steps"].rows]

    inherited, played, _left = told(f"/replay/{party.id}/1")
    assert strip_tags(inherited).startswith("Red places")
    assert f"{emblem(2)}<bdi>Bob</bdi>" in played
    *_shared, own = told(f"/analysis/ambush?from={party.id}&ply=2&moves=Sa1")
    assert strip_tags(own).startswith("Red places")


def test_players_are_offered_analysis_and_review_only_after_the_game():
    party = Party().play("Sb3 Sc3")
    client = party.client(1)
    for address in ("/analysis/", "/review/"):
        assertNotContains(client.get(f"/replay/{party.id}/1"), address)
    party.play_out()
    for address in ("/analysis/", "/review/"):
        assertContains(client.get(f"/replay/{party.id}/1"), address)


def test_a_game_opens_at_its_last_move_as_the_reader_sat(client):
    party = Party("antshouse").play("1:Ad1 2:Ad8")
    assertRedirects(client.get(f"/replay/{party.id}"), f"/replay/{party.id}/2")
    page = party.client(2).get(f"/replay/{party.id}")
    assertRedirects(page, f"/replay/{party.id}/2?facing=180")


def test_each_way_to_study_leads_to_the_others_with_the_board_still_turned(client):
    party = Party().play_out()
    ways = client.get(f"/replay/{party.id}/30?facing=180").context["tabs"]
    assert all("facing=180" in url for url in ways)
    for url in ways:
        page = client.get(url)
        assert page.context["tabs"] == ways
        for other in ways:
            assertContains(page, escape(other))
    assert client.get(ways.replay).context["share_url"].endswith(ways.replay)
    assertRedirects(client.post(ways.review), ways.review)


@pytest.mark.parametrize(
    ("record", "result"),
    [
        (
            '[Game "ambush"] [Seat1 "Ada"] [Seat2 "Bo"] Sb3 2:leave',
            "Ada wins · Bo has left the game",
        ),
        ('[Game "ambush"] [Ending "resigned"] Sb3 1:leave', "Blue wins · Resignation"),
        ('[Game "ambush"] [Ending "timeout"] Sb3 draw', "Draw · The players agreed to a draw"),
        ('[Game "ambush"] abort', "No result · The game was called off"),
        ('[Game "ambush"] [Ending "resigned"] Sb3', ""),
    ],
)
def test_an_imported_game_names_its_winner(client, record, result):
    assert client.post("/import", {"record": record}, follow=True).context["result"] == result


@pytest.mark.parametrize("language", ["fr", "pl"])
def test_a_duel_and_a_departure_are_told_in_the_readers_language(client, language):
    duel = '[Game "antshouse"] 1:Ad1 2:Ad8 1:d2,Ch4 2:d7,Ch4 1:rock 2:scissors 2:leave'
    for text in (duel, '[Game "ambush"] Sb3 2:leave', '[Game "ambush"] Sb3 draw'):
        source = save_game(records.read_one(text))
        page = client.get(f"/replay/{source.id}", follow=True, HTTP_ACCEPT_LANGUAGE=language)
        for url in page.context["tabs"][:2]:
            shown = strip_tags(
                client.get(url, HTTP_ACCEPT_LANGUAGE=language).text.split("<main")[1]
            )
            assert not re.search(r"\b(rock|scissors|leave|draw|Ch4)\b", shown)


def test_a_sealed_order_changes_nothing_that_replay_serves(client):
    party = Party("antshouse").play("1:Ad1 2:Ad8")

    def served():
        page = client.get(f"/replay/{party.id}/2")
        text = page.text.replace(str(page.context["csrf_token"]), "")
        return [text, *(client.get(f"/replay/{party.id}{end}").text for end in ("/reel/0", ".ice"))]

    before = served()
    party.play("1:d2,Gd7")
    assert served() == before


def test_a_link_past_the_end_leads_to_the_last_move(client):
    party = Party().play("Sb3 Sc3")
    assertRedirects(client.get(f"/replay/{party.id}/9"), f"/replay/{party.id}/2")


def test_a_move_that_was_taken_back_is_gone(client):
    party = Party(bots={2: "easy"}).play("Sb3")
    offers.make(party.id, party[1], Offer.TAKEBACK)
    party.play("Sf6")
    rows = client.get(f"/replay/{party.id}/1").context["steps"].rows
    assert [(row.seat, row.notation) for row in rows] == [(1, "Sf6")]


def test_the_slider_works_as_a_plain_form(client):
    party = Party().play("Sb3 Sc3")
    page = client.get(f"/replay/{party.id}/2", {"to": 1, "facing": 180})
    assertRedirects(page, f"/replay/{party.id}/1?facing=180")


def test_a_reel_adds_up_to_the_stored_position(client):
    party = Party().play_out()
    frames = client.get(f"/replay/{party.id}/reel/0").json()["frames"]
    shown = {key: part for frame in frames for key, part in frame["changed"].items()}
    assert len(frames) == 31
    assert shown == fragments(party.table.position.scene(), party.table.events)


def test_the_download_replays_to_the_same_position(client):
    party = Party().play("Sb3 Sc3")
    moves.play(party.id, party[1], party.table.turn, "leave")
    download = client.get(f"/replay/{party.id}.ice")
    assert download["Content-Disposition"] == f'attachment; filename="ambush-{party.id}.ice"'
    assert records.read_one(download.content).position == party.table.position
    assertContains(client.get(f"/replay/{party.id}/3"), "Bob wins · Resignation")


def test_a_long_game_lists_its_moves_in_pages(client):
    source = save_game(records.read_one(f'[Game "antshouse"] {TIES}'))
    steps = client.get(source.url(700)).context["steps"]
    assert [steps.rows[0].ply, steps.rows[-1].ply, steps.last] == [401, 800, 903]
    assert [steps.urls["earlier"], steps.urls["later"]] == [source.url(400), source.url(801)]


def test_the_graph_rises_with_each_capture():
    graph = score_graph(records.read_one('[Game "ambush"] Sb3 Sc3 Md3 Sa6'))
    assert graph == (4, 1, {1: "M0 1H2L3 0H4", 2: "M0 1H4"})
    assert score_graph(records.read_one('[Game "antshouse"] 1:Ad1')) is None
    assert score_graph(records.read_one('[Game "ambush"] Sb3 Sc3')) is None
