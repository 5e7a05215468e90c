"""What is pushed, and what is not."""

from datetime import timedelta

import pytest
from django.utils import timezone

import games
from icehouse.people.guests import new_guest
from icehouse.tables.clock import TimeControl
from icehouse.tables.models import Offer
from icehouse.tables.services import (
    chat,
    endings,
    moves,
    offers,
    opening,
    presence,
    seating,
    timers,
)
from tests.support.tables import Party, attend


@pytest.fixture
def told(work, service):
    def told():
        work()
        bodies = [message["body"] for message in service.received]
        service.received.clear()
        return bodies

    return told


@pytest.fixture
def party(told, subscribe):
    """Bob can be pushed."""
    party = Party(clock=TimeControl.days(2))
    subscribe(party.client(2))
    return party


def test_a_move_is_pushed_in_the_readers_language_with_its_tables_address(work, service, subscribe):
    party = Party()
    subscribe(party.client(2), "fr")
    party.play("Sa1")
    work()
    (push,) = service.received
    assert (push["title"], push["body"]) == ("Ambush · Ann", "C’est à vous de jouer.")
    assert (push["url"], push["topic"]) == (f"http://testserver/t/{party.id}", party.id)


def test_several_notices_about_a_table_become_one_that_quotes_nothing(party, told):
    party.play("Sa1")
    offers.make(party.id, party[1], Offer.DRAW)
    for line in ("a secret", "another"):
        chat.speak(party.id, party.people[1], line)
    assert told() == ["Ann offers a draw. It is your move. Ann has written in the chat."]
    chat.speak(party.id, party.people[1], "hello?")
    assert told() == []


def test_a_notice_that_has_gone_stale_is_not_sent(party, told):
    party.play("Sa1 Sb2")
    offers.make(party.id, party[1], Offer.DRAW)
    offers.decline(party.id, party[1], Offer.DRAW, 2)
    assert told() == []


def test_nobody_is_told_what_they_are_looking_at_or_have_opened_since(party, told):
    attend("web", party.id, [party[2]], 0, [party[2]])
    party.play("Sa1")
    attend("web", party.id, [party[2]], 0, [], {party[2]: party.table.log_length})
    assert told() == []
    party.play("Sb2 Sf6")
    presence.opened(party.table, party[2])
    assert told() == []


def test_a_move_made_just_after_someone_left_still_reaches_them(party, told):
    attend("web", party.id, [party[2]], 0, [party[2]])
    seen = party.table.log_length
    party.play("Sa1")
    attend("web", party.id, seen_up_to={party[2]: seen})
    assert told() == ["It is your move."]


def test_a_bots_reply_is_no_news(told, subscribe):
    party = Party(bots={2: "easy"}).play("Sa1")
    subscribe(party.client(1))
    moves.play_for_bot(party.id, 2, 1, "Sb2")
    assert told() == []


def test_a_host_hears_that_a_friend_has_joined(told, subscribe):
    party = Party(present=1)
    subscribe(party.client(1))
    seating.join(party.id, new_guest("Bob"), party.table.invite)
    assert told() == ["Bob has joined. It is your move."]


def test_a_result_and_a_rematch_reach_the_one_who_did_not_cause_them(party, told, subscribe):
    subscribe(party.client(1))
    endings.resign(party.id, party[1])
    offers.make(party.id, party[1], Offer.REMATCH)
    assert told() == ["Bob wins · Resignation. Ann offers a rematch."]


def test_a_sealed_round_calls_whoever_was_waiting_for_it(told, subscribe):
    party = Party("antshouse", 2, {"start": "corners"}).play("1:b2")
    for seat in (1, 2):
        subscribe(party.client(seat))
    party.play("2:g7")
    assert told() == ["It is your move."]


@pytest.mark.parametrize(
    ("clock", "after", "words"),
    [(TimeControl.days(2), 1.5, "little time left"), (None, 6, "within a day")],
)
def test_little_time_left_is_said_once(told, subscribe, time_machine, clock, after, words):
    party = Party(clock=clock).play("Sa1 Sb2")
    subscribe(party.client(1))
    heard = []
    for days in (after - 0.01, 0.02, 0.1):
        time_machine.move_to(timezone.now() + timedelta(days))
        for table_id in timers.due_tables(9):
            timers.wake(table_id)
        heard.append([words in body for body in told()])
    assert heard == [[], [True], []]


def test_only_a_past_opponents_challenge_is_pushed(party, told):
    ann, bob = party.people.values()
    plan = opening.Plan(games.Position.start(games.game("ambush")), challenged=[bob])
    opening.open_table(ann, plan)
    assert told() == []
    party.play("Sa1 Sb2")
    opening.open_table(ann, plan)
    assert told() == ["Ann challenges you."]


def test_an_events_game_calls_its_players(party, told):
    plan = opening.Plan(games.Position.start(games.game("ambush")))
    opening.assign_table(party[1], plan, list(party.people.values()), 600)
    assert told() == ["Your game in the event has begun. Go now, or you forfeit."]


def test_a_challenger_hears_of_a_refusal(party, told):
    ann, bob = party.people.values()
    plan = opening.Plan(games.Position.start(games.game("ambush")), challenged=[ann])
    seating.stand_up(opening.open_table(bob, plan).id, ann.pk)
    assert told() == ["No result · Challenge declined."]


def test_a_rematch_calls_the_one_who_offered_it_and_left(party, told):
    endings.abort(party.id, party[1])
    told()
    for seat in (2, 1):
        again = offers.make(party.id, party[seat], Offer.REMATCH).rematch_id
    moves.play(again, party[1], 0, "Sa1")
    assert told() == ["It is your move."]
