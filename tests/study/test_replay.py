import re

import pytest
from django.utils.html import strip_tags
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from games import records
from icehouse.board import fragments
from icehouse.board.drawings import emblem
from icehouse.study.addresses import line_address
from icehouse.study.presenters.graph import score_graph
from icehouse.study.sources import save_game
from icehouse.tables.models import Offer
from icehouse.tables.services import moves, offers
from tests.study.boards import Reader, frames, listed, rows, text_of
from tests.support.tables import Party

pytestmark = pytest.mark.django_db

TIES = "1:Ad1 2:Ad8 1:d2,Ch4 2:d7,Ch4 " + "1:rock 2:rock " * 900


def test_each_move_has_a_page_with_its_position_and_its_story(client):
    party = Party().play("Sb3 Sc3 Md3")
    assert set(client.get(f"/replay/{party.id}/2").context["view"].scene.piles) == {"b3", "c3"}
    page = client.get(f"/replay/{party.id}/3")
    assert set(page.context["view"].scene.piles) == {"b3", "d3"}
    for words in ("Ann", "Bob", "1 + 2 beats 1", f'href="/replay/{party.id}/2"'):
        assertContains(page, words)


def test_stories_name_whoever_made_the_move_with_their_colour(client):
    opening = records.read_one('[Game "ambush"] Sb3').turns
    party = Party(opening=opening).play("Sc3 1:leave")

    page = client.get(f"/analysis/ambush?from={party.id}&ply=2&moves=Sa1")
    assert [row[:10] for row in rows(page)] == [
        "Red places",
        "Bob places",
        "Ann resign",
        "Place a sm",
    ]
    assert f"{emblem(2)}<bdi>Bob</bdi>" in page.context["listed"]


def test_players_are_offered_analysis_and_review_only_after_the_game():
    party = Party().play("Sb3 Sc3")
    client = party.client(1)
    for offer in ("Ask the computer", "Review the game", 'data-offer="next"', "Save as a study"):
        assertNotContains(client.get(f"/replay/{party.id}/1"), offer)
    party.play_out()
    for offer in ("Ask the computer", "Review the game", 'data-offer="next"', "Save as a study"):
        assertContains(client.get(f"/replay/{party.id}/1"), offer)


def test_a_game_opens_at_its_last_move_as_the_reader_sat(client):
    party = Party("antshouse").play("1:Ad1 2:Ad8")
    assertRedirects(client.get(f"/replay/{party.id}"), f"/replay/{party.id}/2")
    page = party.client(2).get(f"/replay/{party.id}")
    assertRedirects(page, f"/replay/{party.id}/2?facing=180")


def test_the_readers_own_side_is_the_near_one_until_they_turn_the_board():
    for game, moves_made in (("ambush", "Sb3"), ("antshouse", "1:Ad1 2:Ad8")):
        party = Party(game).play(f"{moves_made} 1:leave")
        bob = Reader(f"/replay/{party.id}/1", client=party.client(2))
        assert bob.page.context["bars"][0].name == "Bob"
        bob.open(bob.page.context["steps"]["turn_url"]).step("next")
        assert bob.page.context["bars"][0].name == "Ann"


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
        for url in (source.url(len(source.made)), line_address(source.record, 1)):
            html = client.get(url, HTTP_ACCEPT_LANGUAGE=language).text.split("<main")[1]
            shown = strip_tags(re.sub(r"(?s)<script.*?</script>", "", html))
            assert not re.search(r"\b(rock|scissors|leave|draw|Ch4)\b", shown)


def test_a_sealed_order_changes_nothing_that_replay_serves(client):
    party = Party("antshouse").play("1:Ad1 2:Ad8")

    def served():
        page = client.get(f"/replay/{party.id}/2")
        others = (client.get(f"/replay/{party.id}{end}").text for end in ("?as=reel", ".ice"))
        return [text_of(page), *others]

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
    assert listed(client.get(f"/replay/{party.id}/1")) == "Sf6"


def test_the_slider_works_as_a_plain_form(client):
    party = Party().play("Sb3 Sc3")
    page = client.get(f"/replay/{party.id}/2", {"to": 1, "facing": 180})
    assertRedirects(page, f"/replay/{party.id}/1?facing=180")


def test_a_reel_adds_up_to_the_stored_position(client):
    party = Party().play_out()
    reel = frames(client, f"/replay/{party.id}/10")
    shown = {key: part for frame in reel for key, part in frame["fragments"].items()}
    assert len(reel) == 31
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
    page = client.get(source.url(700))
    plies = [int(ply) for ply in re.findall(r'<li data-ply="(\d+)"', page.text)]
    assert (plies, page.context["steps"]["last"]) == ([*range(401, 801)], 903)
    assert page.context["outline"][1:] == (source.node_at(400), source.node_at(801))


def test_the_graph_rises_with_each_capture():
    graph = score_graph(records.read_one('[Game "ambush"] Sb3 Sc3 Md3 Sa6'))
    assert graph == (4, 1, {1: "M0 1H2L3 0H4", 2: "M0 1H4"})
    assert score_graph(records.read_one('[Game "antshouse"] 1:Ad1')) is None
    assert score_graph(records.read_one('[Game "ambush"] Sb3 Sc3')) is None
