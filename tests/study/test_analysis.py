import re

import pytest
from icehouse.study.lines import LONGEST_IN_A_LINK
from pytest_django.asserts import assertContains, assertNotContains

from games import records
from icehouse.study.views import analysis
from icehouse.tables.clock import TimeControl
from icehouse.tables.models import Offer, Table
from icehouse.tables.selectors import find_table
from icehouse.tables.services import offers
from tests.support.tables import Party

pytestmark = pytest.mark.django_db

ANTS = "/analysis/antshouse?moves=1:Ad1+2:Ad8"


def moves_at(client, url):
    line = client.get(url).context["line"]
    return [move for turn in line.record.turns for move in turn.moves], line.at


def test_each_move_leads_to_a_link_that_holds_the_line(client):
    url = "/analysis/ambush"
    for move in ("sb3", "Sc3"):
        url = client.post(url, {"move": move}).url
    assert url == "/analysis/ambush?moves=1:Sb3+2:Sc3&at=2"


def test_another_move_replaces_the_rest_and_the_same_move_keeps_it(client):
    url = "/analysis/ambush?moves=Sb3+Sc3+Md3&at=1"
    same, other = (client.post(url, {"move": move}).url for move in ("Sc3", "Sa1"))
    assert moves_at(client, same) == (["1:Sb3", "2:Sc3", "1:Md3"], 2)
    assert moves_at(client, other) == (["1:Sb3", "2:Sa1"], 2)


def test_a_line_branches_from_a_finished_game(client):
    party = Party().play("Sb3 Sc3").play_out()
    url = client.post(f"/analysis/ambush?from={party.id}&at=1", {"move": "Sa1"}).url
    assert moves_at(client, url) == (["1:Sb3", "2:Sa1"], 2)


def test_a_player_cannot_analyse_their_game_in_progress():
    party = Party().play("Sb3")
    page = party.client(2).get(f"/replay/{party.id}/try", follow=True)
    assertContains(page, "only once it is over", status_code=409)


def test_in_a_slow_game_a_player_tries_moves_with_no_computer():
    party = Party("antshouse", clock=TimeControl.days(3)).play("Ad1 Ad8")
    bob = party.client(2)
    url = bob.get(f"/replay/{party.id}/try").url
    assert bob.get(url).context["view"].facing == 180
    assert bob.post(url.replace("?", "/advice?")).status_code == 409


def test_a_spectator_tries_moves_with_no_computer_and_the_game_is_untouched(client):
    party = Party().play("Sb3")
    url = client.get(f"/replay/{party.id}/try").url
    url = client.post(url, {"move": "Sa1"}).url
    party.play("Sc3")
    assert moves_at(client, url) == (["1:Sb3", "2:Sa1"], 2)
    assert party.table.last_moves == ["2:Sc3"]
    page = client.get(url)
    assertContains(page, f'href="/t/{party.id}"')
    for help_ in ("/advice", "/new/ambush"):
        assertNotContains(page, help_)
    assertContains(client.post(url.replace("?", "/advice?")), "no advice", status_code=409)


def test_a_spectators_board_holds_no_sealed_order(client):
    party = Party("antshouse").play("1:Ad1 2:Ad8")

    def served():
        page = client.get(f"/replay/{party.id}/try", follow=True)
        return page.redirect_chain, page.text.replace(str(page.context["csrf_token"]), "")

    before = served()
    party.play("1:d2,Gd7")
    assert served() == before


def test_a_line_that_a_takeback_has_undermined_says_so(client):
    party = Party(bots={2: "easy"}).play("Sb3")
    url = client.post(client.get(f"/replay/{party.id}/try").url, {"move": "Sa1"}).url
    offers.make(party.id, party[1], Offer.TAKEBACK)
    assertContains(client.get(url), "no longer follow", status_code=409)


def test_copying_ones_game_in_progress_to_the_board_gets_no_advice(real_thinkers, monkeypatch):
    monkeypatch.setattr(analysis, "THINKING_SECONDS", 0.05)
    ann = Party().play("Sb3 Sc3").client(1)
    for line, status in {"Sb3+Sc3": 409, "Sb3+Sc3+Sa1": 409, "Sb3+Sa1": 200}.items():
        assert ann.post(f"/analysis/ambush/advice?moves={line}").status_code == status


def test_play_from_here_offers_each_side_and_starts_with_the_readers_own(client):
    party = Party().play("Sb3 Sc3").play_out()
    branch = f"/analysis/ambush?from={party.id}&ply=2&moves=Md3"
    assert party.client(1).get(branch).context["launch"].seat == 1
    assert party.client(2).get(branch).context["launch"].seat == 2
    page = client.get(branch)
    assertContains(page, 'name="seat" value="1" checked')
    assertContains(page, 'name="seat" value="2">')


def test_seats_and_options_last_along_the_line(client):
    url = client.post("/analysis/antshouse?seats=3&route=one-way", {"move": "Ad1"}).url
    position = client.get(url).context["line"].position
    assert (position.seats, dict(position.options)["route"]) == (3, "one-way")


def test_a_sealed_order_shows_nowhere_until_the_last_is_in(client):
    def after(order):
        page = client.post(ANTS, {"move": order})
        assert page.context["view"].seat == 2
        text = page.text.replace(str(page.context["csrf_token"]), "")
        text = re.sub(r'name="form_id" value="\w+"', "", text)
        return text.replace(f'type="hidden" name="sealed" value="1:{order}"', "")

    assert after("d2,Gd7") == after("e2")
    url = client.post(ANTS, {"sealed": "1:d2,Gd7", "move": "d7"}).url
    assert moves_at(client, url)[0][-2:] == ["1:d2,Gd7", "2:d7"]


def test_an_illegal_move_keeps_what_was_typed_and_sealed(client):
    page = client.post(ANTS, {"sealed": "1:d2", "move": "a1"})
    assertContains(page, 'value="a1"', status_code=422)
    assert page.context["sealed"] == "1:d2"


def test_a_line_too_long_for_a_link_still_gets_one(client):
    moves = "1:Ad1 2:Ad8 1:d2,Ch4 2:d7,Ch4"
    ties = (LONGEST_IN_A_LINK - len(moves)) // len(" 1:rock 2:rock")
    url = f"/analysis/antshouse?moves={moves}{' 1:rock 2:rock' * ties}".replace(" ", "+")
    url = client.post(url, {"sealed": "1:rock", "move": "paper"}).url
    played, at = moves_at(client, url)
    assert len(url) < 100
    assert (played[-1], at) == ("2:paper", 3 + ties + 1)


def test_the_computer_finds_the_last_capture(client, real_thinkers, monkeypatch):
    monkeypatch.setattr(analysis, "THINKING_SECONDS", 0.1)
    party = Party().play_out(seed=1)
    page = client.post(f"/analysis/ambush/advice?from={party.id}&at=29")
    position = page.context["line"].position
    margins = {}
    for move in position.menu(2).moves():
        red, blue = position.play({2: move}).position.scores
        margins[move] = blue - red
    assert margins[page.context["advice"]] == max(margins.values()) > min(margins.values())
    assert page.context["view"].order


def test_a_game_starts_from_the_position_and_replays_from_the_first_move(client):
    launch = client.get("/analysis/ambush?moves=Sb3+Sc3+Md3+Sa1&at=3").context["launch"]
    client.post("/new/ambush", launch.fields | {"bot": "easy", "seat": launch.seat})
    table = find_table(Table.objects.get().id)
    assert (table.waiting, table.seating[1].bot) == ((2,), "easy")
    record = records.read_one(client.get(f"/replay/{table.id}.ice").content)
    assert [turn.moves for turn in record.turns] == [("1:Sb3",), ("2:Sc3",), ("1:Md3",)]


def test_no_game_starts_from_a_finished_position(client):
    assertNotContains(client.get("/analysis/ambush?moves=Sb3+draw"), "/new/ambush")
