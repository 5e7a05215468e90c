"""Who is coached, who is shown threats, and who is told of that."""

import json
import re
from datetime import timedelta
from xml.etree import ElementTree

import pytest

from icehouse.people.guests import new_guest
from icehouse.tables.models import Ending, Kind, Seat
from icehouse.tables.services import endings, opening, presence, seating, timers
from tests.support.tables import Party, next_game

pytestmark = pytest.mark.django_db


def page(party, seat):
    return party.client(seat).get(f"/t/{party.id}").text


def threats(party, seat):
    start = re.search(r'id="table-state"[^>]*>(.*?)</script>', page(party, seat))[1]
    return json.loads(start)["state"]["threats"]


def press(party, seat, action):
    return party.client(seat).post(f"/t/{party.id}", {"action": action}).status_code


def finish(party):
    endings.resign(party.play("Sa1 Sf6").id, party[1])
    return party


def test_threats_start_on_in_a_first_game_and_only_their_owner_gets_them():
    party = Party().play("Sc4 Sd4")
    assert [threats(party, seat) for seat in (1, 2, None)] == [["c4"], ["d4"], None]
    assert page(party, 1).count("sees-threats") == 1
    assert page(party, None).count("sees-threats") == 2


def test_a_second_game_starts_without_them_unless_it_is_of_another_kind():
    party = next_game(finish(Party()))
    assert threats(party, 1) is None
    other = Party("quicksand", present=1)
    seating.join(other.id, party.people[1], other.table.invite)
    assert other.table.seating[2].sees_threats


def test_a_game_that_was_called_off_is_not_a_first_game():
    party = Party()
    endings.abort(party.id, party[1])
    assert threats(next_game(party), 1) == []


def test_nor_is_one_that_was_forfeited(time_machine):
    party = Party(listed=True, open_to_anyone=True)
    presence.show_up(party.table, party[2])
    time_machine.move_to(party.table.wake_at + timedelta(seconds=1))
    timers.wake(party.id)
    assert party.table.ending == Ending.FORFEIT
    assert threats(next_game(party), 1) == []


def test_nobody_is_said_to_see_threats_through_the_api(client):
    def send(path, **body):
        return client.post(f"/api/v1{path}", body, content_type="application/json")

    waiting = Party(present=1).table
    send("/tables", game="ambush", name="Host")
    send(f"/tables/{waiting.id}/seats", name="Guest", invite=waiting.invite)
    seen = dict(Seat.objects.values_list("name", "sees_threats"))
    assert seen == {"Ann": True, "Host": False, "Guest": False}


def test_a_player_puts_them_away_and_asks_again_and_each_is_logged_once():
    party = Party().play("Sc4 Sd4")
    version = party.table.version
    assert [press(party, 1, "hide-threats") for _twice in range(2)] == [302, 302]
    assert (threats(party, 1), threats(party, 2)) == (None, ["d4"])
    assert "sees-threats" not in page(party, 2)
    press(party, 1, "show-threats")
    assert [e.payload.shown for e in party.log if e.kind == Kind.THREATS] == [False, True]
    assert (threats(party, 1), party.table.version) == (["c4"], version)
    assert press(party, None, "show-threats") == 401


def in_an_event():
    party = Party(present=1)
    party.people[2] = new_guest("Bob")
    plan = opening.plan_of(party.table)
    party.id = opening.assign_table(party[1], plan, list(party.people.values()), 60).id
    return party


@pytest.mark.parametrize(
    "lay", [lambda: Party(rated=True), in_an_event, lambda: Party("antshouse")]
)
def test_some_games_show_no_threats_but_are_still_explained(lay):
    party = lay()
    assert press(party, 1, "show-threats") == 403
    assert threats(party, 1) is None
    shown = page(party, 1)
    assert ("tip--coached" in shown, 'data-setting="threats"' in shown) == (True, False)


def test_at_one_device_threats_are_those_of_the_side_to_move():
    party = Party(one_device=True, present=1)
    client = party.client(1)
    for turn, (move, squares) in enumerate([("Sc4", []), ("Sd4", ["c4"]), ("Sa1", ["d4"])]):
        client.post(f"/t/{party.id}", {"turn": turn, "move": move})
        assert threats(party, 1) == squares


def test_tips_end_after_three_games_and_the_goal_stays():
    party, coached = Party(), []
    for _game in range(4):
        coached.append("tip--coached" in page(party, 1))
        party = next_game(finish(party))
    assert coached == [True, True, True, False]
    assert "between two of yours" in page(party, 1)
    assert "tip--coached" not in page(party, None)


def test_the_goal_is_on_the_invite_and_in_the_waiting_room(client):
    party = Party("quicksand", present=1)
    for shown in client.get(party.table.invite_path).text, page(party, 1):
        assert "Jump over enemy pyramids" in shown
        assert "/learn/quicksand/moving.svg" in shown


@pytest.mark.parametrize("key", ["ambush", "quicksand", "antshouse"])
def test_a_games_picture_moves_unless_it_is_asked_not_to(client, key):
    for name, moves in ("moving", True), ("still", False):
        drawn = ElementTree.fromstring(client.get(f"/learn/{key}/{name}.svg").content)
        assert bool(drawn.findall(".//{*}animateTransform")) == moves
    assert client.get("/learn/chess/moving.svg").status_code == 404
