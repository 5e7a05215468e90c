"""What a table allows is the same on its page, through the API and in the analysis board."""

import pytest
from django.test import Client

import games
from icehouse.people import tokens
from icehouse.people.guests import new_guest
from icehouse.tables.services import moves, opening
from tests.support.tables import Party

pytestmark = pytest.mark.django_db


def against_a_bot(*, in_an_event):
    party = Party(bots={2: "easy"}) if not in_an_event else Party.__new__(Party)
    if in_an_event:
        party.people = {1: new_guest("Ann")}
        plan = opening.Plan(games.Position.start(games.game("ambush")))
        party.id = opening.assign_table(party[1], plan, [party.people[1], "easy"], 60).id
    return reply(party.play("Sa1"), "Sf6")


def reply(party, move):
    moves.play_for_bot(party.id, 2, party.table.turn, move)
    return party


def press(party, action, **fields):
    return party.client(1).post(f"/t/{party.id}", {"action": action, **fields}).status_code


@pytest.mark.parametrize("in_an_event", [False, True])
def test_only_a_casual_game_against_a_bot_has_takebacks(in_an_event):
    party = against_a_bot(in_an_event=in_an_event)
    assert ("offer:takeback" in party.client(1).get(f"/t/{party.id}").text) != in_an_event
    answer = Client().post(
        f"/api/v1/tables/{party.id}/offers",
        {"offer": "takeback"},
        content_type="application/json",
        headers={"Authorization": f"Bearer {tokens.issue(party.people[1])}"},
    )
    assert (answer.status_code, party.table.ply) == ((409, 2) if in_an_event else (200, 0))


def test_an_events_game_against_a_bot_has_no_hint_advice_or_playing_again():
    party = against_a_bot(in_an_event=True)
    client = party.client(1)
    assert client.post(f"/t/{party.id}/hint").status_code == 403
    asked = client.post("/analysis/ambush?moves=Sa1+Sf6", {"action": "ask"})
    assert "no advice on a game in progress" in asked.text
    assert press(party, "resign") == 302
    assert "another level" not in client.get(f"/t/{party.id}").text
    assert press(party, "again:easy") == 409


def test_a_takeback_that_crosses_the_bots_reply_undoes_both_and_only_once():
    party = against_a_bot(in_an_event=False).play("Sb1")
    seen = party.table.turn
    reply(party, "Se6")
    assert (press(party, "offer:takeback", turn=seen), party.table.ply) == (302, 2)
    assert (press(party, "offer:takeback", turn=seen), party.table.ply) == (409, 2)


def test_a_takeback_from_a_stale_tab_undoes_no_later_move_of_mine():
    party = against_a_bot(in_an_event=False)
    seen = party.table.turn
    reply(party.play("Sb1"), "Se6")
    assert (press(party, "offer:takeback", turn=seen), party.table.ply) == (409, 4)
