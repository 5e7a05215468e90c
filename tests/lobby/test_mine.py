"""A visitor's own games."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

import games
from games import Position
from icehouse.lobby.sections import PAGE_SIZE
from icehouse.people.guests import new_guest
from icehouse.tables.clock import TimeControl
from icehouse.tables.models import Offer, Status
from icehouse.tables.services import endings, holidays, moves, offers, opening, seating, timers
from tests.lobby.reading import keep_open, lists
from tests.support.tables import Party, next_game

pytestmark = pytest.mark.django_db


def join(party, person):
    seating.join(party.id, person, party.table.invite)
    party.people[2] = person
    return party


def test_a_stranger_is_shown_the_way_to_a_first_game(client):
    Party(listed=True)
    assert lists(client, "/games") == {}
    assert "No games yet" in client.get("/games").text
    assert keep_open(client, "/games")() == {"announcements": ""}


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


def challenge(ann, bob, **plan):
    start = Position.start(games.game("ambush"))
    return opening.open_table(ann, opening.Plan(start, challenged=[bob], **plan))


def test_a_challenge_that_came_to_nothing_says_why_and_to_whom(time_machine):
    party = Party()
    ann, bob = party.people[1], new_guest("Robert")
    declined, expired, cancelled = (challenge(ann, bob) for _ in range(3))
    shown = keep_open(party.client(1), "/games")
    seating.stand_up(declined.id, bob.pk)
    endings.cancel(cancelled.id, ann.pk)
    time_machine.move_to(expired.wake_at + timedelta(seconds=1))
    timers.wake(expired.id)
    cards = shown()
    assert "Challenge declined" in cards[declined.id]
    assert "Nobody answered in time" in cards[expired.id]
    assert "Cancelled by the host" in cards[cancelled.id]
    assert "Robert" in cards[declined.id]
    assert "No result" not in party.client(1).get("/games").text


def test_a_table_that_its_host_cancelled_stays_in_the_others_lists():
    party = Party()
    endings.cancel(party.id, party[1])
    assert lists(party.client(1), "/games") == {}
    assert lists(party.client(2), "/games") == {"finished": [party.id]}


def test_a_match_is_in_progress_between_its_games():
    party = Party(match_games=3).play("Sa1 leave")
    first, client = party.id, party.client(1)
    assert lists(client, "/games") == {"playing": [first]}
    assert "Next: game 2 of 3" in client.get("/games").text
    next_game(party)
    assert lists(client, "/games") == {"playing": [party.id], "finished": [first]}
    party.play("leave")
    assert lists(client, "/games") == {"finished": [party.id, first]}
    assert "You won the match" in client.get("/games").text


def test_a_match_that_will_not_go_on_is_finished(time_machine):
    never_begun = Party(match_games=3)
    endings.abort(never_begun.id, never_begun[1])
    assert "playing" not in lists(never_begun.client(1), "/games")

    party = Party(match_games=3, listed=True).play("Sa1 leave")
    assert "Ann wins" in Client().get("/lobby").text
    client = party.client(1)
    offers.make(party.id, party[1], Offer.REMATCH)
    offers.decline(party.id, party[2], Offer.REMATCH, party.table.turn)
    assert lists(client, "/games") == {"finished": [party.id]}
    offers.make(party.id, party[2], Offer.REMATCH)
    assert lists(client, "/games") == {"playing": [party.id]}
    time_machine.move_to(party.table.ended_at + timedelta(days=31))
    assert lists(client, "/games") == {"finished": [party.id]}
    assert "Next: game" not in client.get("/games").text


def test_a_game_with_no_clock_is_not_paused_for_a_holiday():
    party = Party()
    holidays.begin(party.people[2], 3)
    page = party.play("Sa1").client(1).get("/games").text
    assert ("On holiday" in page, "Paused" in page) == (True, False)


def test_an_opponents_holiday_shows():
    party = Party(clock=TimeControl.days(3))
    ann, bob = party.people.values()
    asked = challenge(ann, bob)
    shown = keep_open(party.client(1), "/games")
    assert "On holiday" not in str(shown())
    holidays.begin(bob, 3)
    assert all(words in shown()[party.id] for words in ("On holiday", "Your move"))
    party.play("Sa1")
    for key in (party.id, asked.id):
        assert all(words in shown()[key] for words in ("On holiday", "Paused for a holiday"))
