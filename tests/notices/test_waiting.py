from datetime import timedelta

import pytest

from icehouse.notices.messages import latest_call
from icehouse.notices.waiting import waiting_for
from icehouse.people.guests import new_guest
from icehouse.tables.clock import TimeControl
from icehouse.tables.models import Offer
from icehouse.tables.services import chat, offers, presence, seating
from tests.clubs.nights import Night
from tests.support.tables import Party

pytestmark = pytest.mark.django_db


def against(bob, **plan):
    party = Party(present=1, **plan)
    party.people[2] = bob
    seating.join(party.id, bob, party.table.invite)
    return party


def test_the_game_with_the_least_time_left_comes_first(time_machine):
    bob = new_guest("Bob")
    week = against(bob, clock=TimeControl.days(7)).play("Sa1 Sb2 Sf6")
    time_machine.move_to(week.table.waiting_since + timedelta(days=6, hours=23))
    day = against(bob, clock=TimeControl.days(1)).play("Sa1 Sb2 Sf6")
    unclocked, challenge = against(bob).play("Sa1"), Party(present=1, challenged=[bob])
    against(bob).play("Sa1 Sb2")
    expected = [party.id for party in (week, day, challenge, unclocked)]
    assert [each.table.id for each in waiting_for(bob)] == expected


def test_chat_waits_until_it_is_read_and_a_rematch_after_the_game():
    party = Party().play("1:leave")
    bob = party.people[2]
    assert waiting_for(bob) == []
    chat.speak(party.id, party.people[1], "again?")
    offers.make(party.id, party[1], Offer.REMATCH)
    assert [(each.has_unread, each.has_offer) for each in waiting_for(bob)] == [(True, True)]
    presence.opened(party.table, bob.pk)
    assert waiting_for(bob) == []


def test_the_number_of_queries_does_not_grow_with_the_games(django_assert_num_queries):
    bob = new_guest("Bob")
    for _ in range(3):
        against(bob).play("Sa1")
        Party(present=1, challenged=[bob])
    with django_assert_num_queries(7):
        assert len(waiting_for(bob)) == 6


def test_a_later_challenge_does_not_hide_the_call_to_a_round():
    bob = Night(2).start().people[1]
    Party(present=1, challenged=[bob])
    assert "event" in latest_call(bob.pk).body
