import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from icehouse.accounts import services
from icehouse.people.guests import new_guest
from icehouse.rivals.emblems import emblem
from icehouse.rivals.views.person import GAMES_A_PAGE
from tests.rivals.games import between, client_of


def page(person):
    return f"/p/{person.public_id}"


def test_an_unlisted_game_shows_only_to_those_who_sat_at_it(ann, bob):
    parties = [between(ann, bob, listed=listed) for listed in (True, False, True, False)]
    for party in parties[:2]:
        party.play("2:leave")

    def shown(client):
        text = client.get(page(ann)).text
        return [party.id in text for party in parties]

    assert shown(client_of(ann)) == shown(client_of(bob)) == [True] * 4
    assert shown(Client()) == shown(client_of(new_guest("Eve"))) == [True, False, True, False]


def test_a_page_has_our_record_and_a_rating_but_no_username(ann, bob):
    between(ann, bob, rated=True).play("2:leave")
    text = client_of(bob).get(page(ann)).text
    assert "against them: Won 0, drawn 0, lost 1" in text
    assert "Provisional" in text
    assert "<polyline" in text
    assert ann.username not in text


def test_a_deleted_identity_has_no_page_and_a_merged_guests_leads_to_the_account(ann, bob):
    guest = new_guest("Annie")
    services.merge(guest, ann)
    services.delete_identity(bob)
    assert Client().get(page(guest)).context["person"] == ann
    assert Client().get(page(bob)).status_code == 404


def test_two_people_of_one_name_have_their_own_emblems():
    assert len({emblem(f"{number:020x}") for number in range(50)}) == 50


def test_our_score_stands_at_the_table_and_moves_when_the_game_ends(ann, bob):
    party, client = between(ann, bob), client_of(ann)
    for address in (f"/t/{party.id}", page(bob)):
        assert "Won 0" not in client.get(address).text
    party.play("2:leave")
    regions = client.get(f"/t/{party.id}/state").json()["regions"]
    assert "Won 1, drawn 0, lost 0" in regions["about"]
    assert f"{page(bob)}/challenge" in regions["onward"]
    assert "Won 1" not in Client().get(f"/t/{party.id}").text


@pytest.mark.parametrize("address", ["/", "{}", "{}/challenge"])
def test_the_number_of_queries_does_not_grow_with_the_games(ann, bob, address):
    client, counts = client_of(bob), []
    for games in (1, GAMES_A_PAGE + 1):
        for _ in range(games):
            between(ann, bob, rated=True).play("2:leave")
            between(bob, new_guest("Other")).play("2:leave")
        client.get("/")
        with CaptureQueriesContext(connection) as queries:
            assert client.get(address.format(page(ann))).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_finished_games_come_in_pages(ann, bob, monkeypatch):
    monkeypatch.setattr("icehouse.rivals.views.person.GAMES_A_PAGE", 2)
    ids = [between(ann, bob).play("2:leave").id for _game in range(3)]
    for number, shown, links in (1, ids[1:], ["2"]), (2, ids[:1], ["1"]), (7, [], ["6"]):
        text = client_of(ann).get(page(ann), {"page": number}).text
        assert [each for each in ids if each in text] == shown
        assert re.findall(r'href="\?page=(\d+)"', text) == links
