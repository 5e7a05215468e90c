"""A visitor's own games."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

import games
from games import Position
from icehouse.lobby.sections import PAGE_SIZE
from icehouse.tables.models import Status
from icehouse.tables.services import moves, opening, seating
from tests.lobby.reading import keep_open, lists
from tests.support.tables import Party

pytestmark = pytest.mark.django_db


def join(party, person):
    seating.join(party.id, person, party.table.invite)
    party.people[2] = person
    return party


def test_a_stranger_is_shown_the_way_to_a_first_game(client):
    Party(listed=True)
    assert lists(client, "/games") == {}
    assert "No games yet" in client.get("/games").text
    assert keep_open(client, "/games")() == {}


def test_games_that_wait_for_my_move_come_first():
    due = Party()
    ann = due.people[1]
    theirs = join(Party(present=1), ann)
    over = join(Party(present=1), ann).play_out()
    start = Position.start(games.game("ambush"))
    hosted = opening.open_table(ann, opening.Plan(start, host_seat="none"))
    Party(listed=True)
    assert list(lists(due.client(1), "/games").items()) == [
        ("playing", [due.id, theirs.id]),
        ("open", [hosted.id]),
        ("finished", [over.id]),
    ]
    assert due.client(1).get("/games").text.count("Your move") == 1


def test_a_game_stops_waiting_for_me_once_my_order_is_sealed():
    party = Party("antshouse").play("1:Ac1 2:Af8 1:d2")
    assert "Bob to move" in party.client(1).get("/games").text
    assert "Your move" in party.client(2).get("/games").text


def test_an_unlisted_game_of_mine_is_kept_fresh():
    party = Party()
    shown = keep_open(party.client(2), "/games")
    party.play("Sa1")
    assert "Your move" in shown()[party.id]


def test_finished_games_come_in_pages():
    first = Party().play_out()
    for _ in range(PAGE_SIZE):
        join(Party(present=1), first.people[1]).play_out()
    client = first.client(1)
    assert len(lists(client, "/games")["finished"]) == PAGE_SIZE
    assert lists(client, "/games?show=finished&page=2") == {"finished": [first.id]}


def test_the_number_of_queries_is_fixed():
    party = Party()
    client = party.client(1)
    client.get("/games")  # The day's first visit renews the session.

    def queries_with(more):
        for _ in range(more):
            join(Party(present=1), party.people[1])
        with CaptureQueriesContext(connection) as queries:
            keep_open(client, "/games")()
            client.get("/")
        return len(queries)

    assert queries_with(more=1) == queries_with(more=5)


def test_a_finished_game_says_whether_you_won():
    party = Party().play("Sa1 Sb2 leave")
    assert "You lost" in party.client(1).get("/games").text
    assert "You won" in party.client(2).get("/games").text


def test_a_game_that_i_left_is_over_for_me_while_the_others_play_on():
    party = Party("antshouse", seats=3)
    ann = party.people[1]
    earlier = join(Party(present=1), ann).play("Sa1 Sb2 leave")
    party.play("1:leave")
    assert party.table.status == Status.PLAYING
    assert lists(party.client(1), "/games") == {"finished": [party.id, earlier.id]}
    assert "play on without you" in party.client(1).get("/games").text
    assert lists(party.client(2), "/games") == {"playing": [party.id]}


def test_a_game_on_one_device_is_nobodys_turn_and_nobodys_win(client):
    party = Party(one_device=True, listed=True)
    page = party.client(1).get("/games").text
    assert lists(party.client(1), "/games") == {"playing": [party.id]}
    assert ("On one device" in page, "Red to move" in page, "Your move" in page) == (
        True,
        True,
        False,
    )
    assert lists(client, "/lobby") == {"playing": [party.id]}
    for turn, move in enumerate(["Sa1", "Sb2", "Sc3", "leave"]):
        moves.play(party.id, party[1], turn, move)
    page = party.client(1).get("/games").text
    assert ("Red wins" in page, "You won" in page) == (True, False)
