import pytest

from icehouse.lib.refusals import Conflict
from icehouse.tables import policy
from icehouse.tables.models import Offer, Status
from icehouse.tables.selectors import find_table
from icehouse.tables.services import endings, moves, offers, seating
from icehouse.tables.visibility import Viewer, acting_seat, sealed_move
from tests.support.tables import Party, attend

pytestmark = pytest.mark.django_db


def play(party, text):
    for move in text.split():
        moves.play(party.id, party[1], party.table.turn, move)
    return party.table


def test_the_host_plays_every_seat_and_the_log_says_which():
    party = Party(one_device=True)
    table = play(party, "Sa1 Sb2")
    assert table.position.as_json()["board"] == {"a1": "1S", "b2": "2S"}
    assert table.seating[2].person.is_placeholder
    assert party.log[-1].seat == 2


def test_a_sealed_move_is_hidden_from_the_shared_screen_and_a_retry_seals_no_other():
    party = Party("antshouse", one_device=True)
    play(party, "Ad1 Ad8")
    for _press in range(2):
        table = moves.play(party.id, party[1], 2, "d2", "one id")
    viewer = Viewer.of(table, party[1])
    assert (table.waiting, acting_seat(table, viewer)) == ((2,), 2)
    assert sealed_move(table, viewer) is None


def test_whoever_is_to_move_resigns_and_offers_need_nobody_else():
    party = Party(one_device=True)
    play(party, "Sa1 Sb2")
    assert offers.make(party.id, party[1], Offer.TAKEBACK).waiting == (2,)
    endings.resign(party.id, party[1])
    assert party.table.winners == [1]
    again = find_table(offers.make(party.id, party[1], Offer.REMATCH).rematch_id)
    assert (again.one_device, again.status) == (True, Status.PLAYING)
    moves.play(again.id, party[1], 0, "Sa1")
    assert offers.make(again.id, party[1], Offer.DRAW).ending == "agreed"


def test_no_seat_is_away_or_can_be_given_up():
    party = Party(one_device=True)
    with pytest.raises(Conflict):
        seating.remove(party.id, party[1], 2)
    table = play(party, "Sa1 Sb2 Sc3")
    assert (policy.absent_seats(table), table.patience) == ([], None)
    attend("web", party.id, [party[1]])
    assert all(seat.is_here for seat in party.table.seating.values())
