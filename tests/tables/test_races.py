"""Real threads on real connections. CI runs these on SQLite and on PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

import pytest
from django.db import connection

from icehouse.lib.refusals import Refusal
from icehouse.people.guests import new_guest
from icehouse.tables.models import Kind, Offer, Table
from icehouse.tables.services import endings, moves, offers, seating
from tests.support.tables import Party

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(*steps):
    """Take the steps in one instant. Returns how many were not refused."""
    barrier = Barrier(len(steps))

    def take(step):
        barrier.wait()
        try:
            step()
        except Refusal:
            return False
        finally:
            connection.close()
        return True

    with ThreadPoolExecutor(len(steps)) as pool:
        return sum(pool.map(take, steps))


def count(party, kind):
    return sum(entry.kind == kind for entry in party.log)


def test_four_orders_are_all_accepted_and_the_round_resolves_once():
    party = Party("antshouse", 4, {"start": "corners"})
    orders = enumerate(["b2", "g7", "b7", "g2"], 1)
    assert at_once(*(partial(moves.play, party.id, party[s], 0, move) for s, move in orders)) == 4
    assert (party.table.turn, count(party, Kind.PLAYED)) == (1, 1)


def test_each_seat_goes_to_exactly_one_of_a_crowd():
    party = Party("antshouse", 4, present=1)
    invite, crowd = party.table.invite, [new_guest(f"Guest {n}") for n in range(8)]
    assert at_once(*(partial(seating.join, party.id, guest, invite) for guest in crowd)) == 3
    assert (len(party.table.seating), count(party, Kind.STARTED)) == (4, 1)


def test_one_move_from_many_tabs_is_stored_once():
    party = Party()
    assert at_once(*[partial(moves.play, party.id, party[1], 0, "Sa1")] * 6) == 6
    assert count(party, Kind.PLAYED) == 1


def test_of_different_moves_for_one_turn_exactly_one_stands():
    party = Party()
    assert at_once(*(partial(moves.play, party.id, party[1], 0, f"S{f}1") for f in "abcd")) == 1


def test_a_game_ends_once_whatever_arrives_together():
    party = Party().play("Sa1 Sb2")
    offers.make(party.id, party[1], Offer.DRAW)
    resignations = [partial(endings.resign, party.id, party[seat]) for seat in (1, 2)]
    assert at_once(*resignations, partial(offers.accept, party.id, party[2], Offer.DRAW, 2)) == 1
    assert count(party, Kind.ENDED) == 1


def test_rematches_asked_for_together_are_one():
    party = Party().play("1:leave")
    at_once(*(partial(offers.make, party.id, party[seat], Offer.REMATCH) for seat in (1, 2, 1, 2)))
    assert Table.objects.count() == 2
