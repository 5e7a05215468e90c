"""A round that takes several turns is shown as one, wherever its table is seen."""

import re

import pytest
from django.test import Client
from django.utils.html import strip_tags

from games.scene import Journey, Piece, Sketch
from icehouse.board import encode_sketches
from icehouse.staff.verification import verify
from icehouse.tables.models import Table
from icehouse.tables.services import endings, moves
from tests.support.rooms import Room
from tests.support.tables import Party

pytestmark = pytest.mark.django_db
OPEN = {"weapons": "open"}
#: Ann and Cleo collide on b2. Bob's water washes Ann on, once she has pushed Cleo.
UP_TO_THE_PUSH = "Ab1 Ad8 Aa2 b2 d7,Wb1 b2,Gh5 rock scissors"
WHOLE = f"{UP_TO_THE_PUSH} Pc3"


def arrows(page):
    """The seat of each arrow on a page's board."""
    return re.findall(r'<polyline class="seat-(\d)"', page)


def listed(page):
    """The lines of the move list that no later turn of their round hides."""
    items = re.findall(r'<li data-entry="\d+"([^>]*)><a [^>]*>(.*?)</a>', page)
    hidden = ["is-sequel" in kind for kind, _text in items[1:]]
    shown = (text for (_, text), h in zip(items, [*hidden, False], strict=True) if not h)
    lines = (line for text in shown for line in re.split("</b>|</span></span><span>", text))
    return [strip_tags(line).replace("&#x27;", "'") for line in lines if line]


def prompt(page):
    return re.search(r'"prompt__line">(.*?)<', page)[1].replace("&#x27;", "'")


def test_the_whole_round_stays_on_the_board_for_players_spectators_and_the_replay():
    party = Party("antshouse", 3).play(WHOLE)
    table, replay = f"/t/{party.id}", f"/replay/{party.id}/{party.table.ply}"
    for page in (party.client(2).get(table), Client().get(table), Client().get(replay)):
        assert arrows(page.text) == ["1", "1", "2", "3", "3"]
        assert page.text.count('class="trace"') == 2
    assert listed(party.client(2).get(table).text)[-4:] == [
        "Round 1",
        "Ann is washed forward by Bob's water",
        "Bob steps forward",
        "Cleo is pushed forward by Ann, and misses with a glass",
    ]
    shown = re.findall(r'data-ply="\d+"><button.*\n<b>(.*?)</b>', Client().get(replay).text)
    assert shown == ["The ants line up", "Round 1"]


def test_looking_back_shows_the_round_as_it_then_rested():
    party = Party("antshouse", 3).play(WHOLE)
    ply, marks = party.table.ply, Room(party).fresh(None).board["marks"]
    party.play("b4 d6 d3")
    assert arrows(Client().get(f"/t/{party.id}").text) == ["1", "2", "3"]
    assert Client().get(f"/t/{party.id}/state/{ply}").json()["board"]["marks"] == marks
    frames = Client().get(f"/replay/{party.id}?as=reel").json()["frames"]
    assert frames[ply]["fragments"]["marks"] == marks


def test_equal_sketches_keep_their_own_travellers():
    for seat in (1, 2):
        sketch = Sketch(paths=(Journey(("a1", "b2"), Piece("ant", seat)),))
        assert f"ant-{seat}" in encode_sketches([sketch])


def test_a_push_names_the_player_whose_ant_it_is():
    party = Party("antshouse", 3).play(UP_TO_THE_PUSH)
    party.table.seats.filter(number=3).update(name="<b>{who}")
    page = party.client(1).get(f"/t/{party.id}").text
    assert prompt(page) == "Pick where to push &lt;b&gt;{who}'s ant"
    assert Room(party).fresh(1).state["menu"][0][0] == "Pick where to push <b>{who}'s ant"


def test_a_player_with_a_secret_step_sees_where_each_open_water_will_reach():
    party = Party("antshouse", 3, OPEN).play("Ad1 Ad8 Aa4 d2 d7 b4 We5 Wh1")
    for client in (party.client(1), party.client(3), Client()):
        assert client.get(f"/t/{party.id}").text.count('data-marks="reach"') == 9 + 4


def test_an_open_weapon_is_listed_once():
    party = Party("antshouse", 3, OPEN).play("Ad1 Ad8 Aa4 d2 d7 b4")
    for move in ("We5", "Ch1", "pass"):
        lines = listed(party.play(move).client(1).get(f"/t/{party.id}").text)
        assert " ".join(lines).count("water") == 1


def test_a_game_cut_short_lists_the_fixed_steps_and_no_weapon_again():
    party = Party("antshouse", 2, OPEN).play("Ad1 Ad8 d2 d7 We5")
    endings.resign(party.id, party[2])
    text = " ".join(listed(Client().get(f"/t/{party.id}").text))
    assert [text.count(each) for each in ("water", "Step to", "Bob resigns")] == [1, 2, 1]


def test_at_one_device_every_prompt_names_who_is_asked():
    party = Party("antshouse", 2, OPEN, one_device=True)
    for move in ("Ad1", "Ad8", "d2", "d7", "pass"):
        moves.play(party.id, party[1], party.table.turn, move)
    client, path = party.client(1), f"/t/{party.id}"
    assert prompt(client.get(path).text).startswith("Blue: Pick a weapon")
    picked = client.post(path, {"turn": party.table.turn, "pick": "stock:W"}, follow=True)
    assert prompt(picked.text) == "Blue: Pick where your water lands"


def test_a_duel_that_is_tied_for_ever_does_not_swell_the_table():
    party = Party("antshouse", 3).play("Ab1 Ad8 Aa2 b2 d7 b2 rock rock rock rock")
    kept = party.table.stored_earlier
    assert party.play("rock rock rock rock").table.stored_earlier == kept != []


def test_a_round_that_an_older_release_began_plays_on_and_verifies():
    party = Party("antshouse", 3).play(UP_TO_THE_PUSH)
    Table.objects.filter(pk=party.id).update(stored_earlier=[])
    page = party.play("Pc3").client(1).get(f"/t/{party.id}").text
    assert "Cleo is pushed forward by Ann, and misses with a glass" in listed(page)
    assert verify(party.id) == []
