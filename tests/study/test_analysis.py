import pytest
from pytest_django.asserts import assertContains, assertNotContains

from games import records
from icehouse.study.views import advising
from icehouse.tables.clock import TimeControl
from icehouse.tables.models import Offer, Table
from icehouse.tables.selectors import find_table
from icehouse.tables.services import offers
from tests.study.boards import played, text_of
from tests.support.tables import Party

pytestmark = pytest.mark.django_db

ANTS = "/analysis/antshouse?moves=1:Ad1+2:Ad8"


ASK = {"action": "ask"}


@pytest.mark.parametrize(
    ("query", "seen", "whole"),
    [
        ("moves=Sb3+Sc3+Md3&at=1", "1:Sb3", 3),
        ("from={}", "1:Sb3 2:Sc3 1:Sa1", 3),
        ("from={}&ply=2&at=1", "1:Sb3", 3),
        ("from={}&ply=1&moves=2:Sf6+1:Sf5+2:Sf4&at=2", "1:Sb3 2:Sf6", 4),
    ],
)
def test_a_link_that_spells_out_a_line_opens_it(client, query, seen, whole):
    page = client.get(f"/analysis/ambush?{query.format(Party().play('Sb3 Sc3 Sa1').id)}")
    assert (played(page), page.context["steps"]["last"]) == (seen, whole)


def test_a_line_branches_from_a_finished_game(client):
    party = Party().play("Sb3 Sc3").play_out()
    url = client.post(f"/analysis/ambush?from={party.id}&at=1", {"move": "Sa1"}).url
    assert played(client.get(url)) == "1:Sb3 2:Sa1"


def test_a_player_cannot_analyse_their_game_in_progress():
    party = Party().play("Sb3")
    page = party.client(2).get(f"/replay/{party.id}/try", follow=True)
    assertContains(page, "only once it is over", status_code=409)


def test_in_a_slow_game_a_player_tries_moves_with_no_computer():
    party = Party("antshouse", clock=TimeControl.days(3)).play("Ad1 Ad8")
    bob = party.client(2)
    url = bob.get(f"/replay/{party.id}/try").url
    assert bob.get(url).context["view"].facing == 180
    assert bob.post(url, ASK).status_code == 409


def test_a_spectator_tries_moves_with_no_computer_and_the_game_is_untouched(client):
    party = Party().play("Sb3")
    url = client.get(f"/replay/{party.id}/try").url
    url = client.post(url, {"move": "Sa1"}).url
    party.play("Sc3")
    assert played(client.get(url)) == "1:Sb3 2:Sa1"
    assert party.table.last_moves == ["2:Sc3"]
    page = client.get(url)
    assertContains(page, f'href="/t/{party.id}"')
    for help_ in ("Ask the computer", "/new/ambush"):
        assertNotContains(page, help_)
    assertContains(client.post(url, ASK), "no advice", status_code=409)


def test_a_spectators_board_holds_no_sealed_order(client):
    party = Party("antshouse").play("1:Ad1 2:Ad8")

    def served():
        page = client.get(f"/replay/{party.id}/try", follow=True)
        return page.redirect_chain, text_of(page)

    before = served()
    party.play("1:d2,Gd7")
    assert served() == before


def test_a_line_that_a_takeback_has_undermined_says_so(client):
    party = Party(bots={2: "easy"}).play("Sb3")
    url = client.post(client.get(f"/replay/{party.id}/try").url, {"move": "Sa1"}).url
    offers.make(party.id, party[1], Offer.TAKEBACK)
    assertContains(client.get(url), "no longer follow", status_code=409)


def test_copying_ones_game_in_progress_to_the_board_gets_no_advice(real_thinkers, monkeypatch):
    monkeypatch.setattr(advising, "THINKING_SECONDS", 0.05)
    ann = Party().play("Sb3 Sc3").client(1)
    for line, status in {"Sb3+Sc3": 409, "Sb3+Sc3+Sa1": 409, "Sb3+Sa1": 200}.items():
        assert ann.post(f"/analysis/ambush?moves={line}", ASK).status_code == status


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
    position = client.get(url).context["analysis"].position
    assert (position.seats, dict(position.options)["route"]) == (3, "one-way")


def test_a_sealed_order_shows_nowhere_until_the_last_is_in(client):
    def after(order):
        page = client.post(ANTS, {"move": order})
        assert page.context["view"].seat == 2
        return text_of(page).replace(f'type="hidden" name="sealed" value="1:{order}"', "")

    assert after("d2,Gd7") == after("e2")
    url = client.post(ANTS, {"sealed": "1:d2,Gd7", "move": "d7"}).url
    assert played(client.get(url)).endswith("1:d2,Gd7 2:d7")


def test_an_illegal_move_keeps_what_was_typed_and_sealed(client):
    page = client.post(ANTS, {"sealed": "1:d2", "move": "a1"})
    assertContains(page, 'value="a1"', status_code=422)
    assert page.context["visit"].trial.secret == "1:d2"


def test_the_computer_finds_the_last_capture(client, real_thinkers, monkeypatch):
    monkeypatch.setattr(advising, "THINKING_SECONDS", 0.1)
    party = Party().play_out(seed=1)
    page = client.post(f"/analysis/ambush?from={party.id}&at=29", ASK)
    position = page.context["analysis"].position
    margins = {}
    for move in position.menu(2).moves():
        red, blue = position.play({2: move}).position.scores
        margins[move] = blue - red
    assert margins[page.context["choice"]] == max(margins.values()) > min(margins.values())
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
