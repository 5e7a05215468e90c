"""A visitor's own games."""

import pytest

import games
from games import Position
from icehouse.lobby.sections import PAGE_SIZE
from icehouse.tables.services import opening, seating
from tests.lobby.reading import changes, lists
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
    assert changes(client, "/games")["cards"] == []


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
    shown = party.table
    party.play("Sa1")
    (card,) = changes(party.client(2), "/games", shown)["cards"]
    assert "Your move" in card


def test_finished_games_come_in_pages():
    first = Party().play_out()
    for _ in range(PAGE_SIZE):
        join(Party(present=1), first.people[1]).play_out()
    client = first.client(1)
    assert len(lists(client, "/games")["finished"]) == PAGE_SIZE
    assert lists(client, "/games?show=finished&page=2") == {"finished": [first.id]}


@pytest.mark.parametrize("more", [0, 5])
def test_the_number_of_queries_is_fixed(django_assert_num_queries, more):
    party = Party()
    for _ in range(more):
        join(Party(present=1), party.people[1])
    client, shown = party.client(1), party.table
    client.get("/games")  # The day's first visit renews the session.
    with django_assert_num_queries(8):
        client.get("/games")
    with django_assert_num_queries(7):
        changes(client, "/games", shown)
    with django_assert_num_queries(6):
        client.get("/")


def test_a_finished_game_says_whether_you_won():
    party = Party().play("Sa1 Sb2 leave")
    assert "You lost" in party.client(1).get("/games").text
    assert "You won" in party.client(2).get("/games").text
