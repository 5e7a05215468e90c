import pytest

import games
from games import Position, records
from icehouse.lib.refusals import Conflict, Forbidden
from icehouse.people.guests import new_guest
from icehouse.tables.clock import TimeControl
from icehouse.tables.matches import set_tally
from icehouse.tables.models import Kind, Offer, Status, Table
from icehouse.tables.payloads import Lapsed
from icehouse.tables.presenters.record import table_record
from icehouse.tables.selectors import find_table, read_turns
from icehouse.tables.services import endings, moves, offers
from tests.support.tables import Party, attend

pytestmark = pytest.mark.django_db


def agree(party, offer, asker=1):
    offers.make(party.id, party[asker], offer)
    turn = party.table.turn
    for seat in party.people.keys() - {asker}:
        offers.accept(party.id, party[seat], offer, turn)
    return party.table


def board(party):
    return party.table.position.as_json()["board"]


def test_a_draw_needs_every_remaining_seat():
    party = Party("antshouse", 4, {"start": "corners"}).play("4:leave 1:b2")
    offers.make(party.id, party[1], Offer.DRAW)
    assert offers.accept(party.id, party[2], Offer.DRAW, 0).status == Status.PLAYING
    with pytest.raises(Conflict):
        offers.accept(party.id, party[4], Offer.DRAW, 0)
    table = offers.accept(party.id, party[3], Offer.DRAW, 0)
    assert (table.status, table.ending, table.winners) == (Status.OVER, "agreed", [])
    assert table.sealed == []


def test_nobody_accepts_their_own_offer():
    party = Party().play("Sa1 Sb2")
    offers.make(party.id, party[1], Offer.DRAW)
    offers.make(party.id, party[1], Offer.DRAW)
    assert offers.accept(party.id, party[1], Offer.DRAW, 2).status == Status.PLAYING


def test_a_declined_offer_is_gone():
    party = Party().play("Sa1 Sb2")
    offers.make(party.id, party[1], Offer.DRAW)
    offers.decline(party.id, party[2], Offer.DRAW, 2)
    with pytest.raises(Conflict, match="no longer"):
        offers.accept(party.id, party[2], Offer.DRAW, 2)


@pytest.mark.parametrize("offer", [Offer.DRAW, Offer.TAKEBACK])
def test_an_offer_older_than_the_last_move_is_void(offer):
    party = Party().play("Sa1 Sb2 Sc3")
    offers.make(party.id, party[1], offer)
    party.play("Sd4")
    with pytest.raises(Conflict, match="no longer"):
        offers.accept(party.id, party[2], offer, 3)


def test_a_takeback_after_the_reply_undoes_both_moves():
    party = Party(clock=TimeControl.fischer(60, 0)).play("Sa1 Sb2 Sf3 Sd4")
    table = agree(party, Offer.TAKEBACK)
    assert (board(party), table.turn, table.waiting) == ({"a1": "1S", "b2": "2S"}, 5, (1,))
    assert (table.clock.running, table.last_moves) == ((1,), ["2:Sb2"])
    assert party.log[-1].data["undone"] == [["1:Sf3"], ["2:Sd4"]]
    party.play("Se5")
    assert [turn.data["moves"] for turn in read_turns(party.table)] == [
        ["1:Sa1"],
        ["2:Sb2"],
        ["1:Se5"],
    ]


def test_a_takeback_before_the_reply_undoes_one_move():
    party = Party().play("Sa1")
    agree(party, Offer.TAKEBACK)
    assert (board(party), party.table.waiting) == ({}, (1,))
    with pytest.raises(Conflict, match="no move"):
        offers.make(party.id, party[1], Offer.TAKEBACK)


def test_antshouse_has_no_takebacks():
    party = Party("antshouse").play("Ad1")
    with pytest.raises(Conflict):
        offers.make(party.id, party[1], Offer.TAKEBACK)


def test_a_bot_grants_takebacks_and_its_stale_move_is_refused():
    party = Party(bots={2: "easy"}).play("Sa1")
    offers.make(party.id, party[1], Offer.TAKEBACK)
    with pytest.raises(Conflict):
        moves.play_for_bot(party.id, 2, 1, "Sb2")
    assert board(party) == {}


def test_a_rematch_rotates_the_seats_and_keeps_the_tally():
    party = Party(clock=TimeControl.fischer(60, 1), listed=True).play("Sb2 Sc2 Sd2 2:leave")
    second = find_table(agree(party, Offer.REMATCH).rematch_id)
    assert [seat.name for _, seat in sorted(second.seating.items())] == ["Bob", "Ann"]
    assert (second.status, second.set_number, second.listed) == (Status.PLAYING, 2, True)
    assert second.clock.control == party.table.clock.control
    assert set_tally(second) == [[0, 0], [1, 1]]
    endings.resign(second.id, party[1])
    assert set_tally(find_table(second.id)) == [[1, 0], [1, 1]]


def test_pressing_rematch_in_every_tab_makes_one_rematch():
    party = Party().play("1:leave")
    for seat in (1, 1, 2, 2, 1):
        offers.make(party.id, party[seat], Offer.REMATCH)
    assert Table.objects.count() == 2


def test_a_rematch_starts_from_the_same_opening():
    opening = records.follow(Position.start(games.game("ambush")), "Sa1 Sb2").turns
    party = Party(opening=opening).play("Sc3 1:leave")
    assert find_table(agree(party, Offer.REMATCH).rematch_id).position == opening[-1].position


class TestHandover:
    @pytest.fixture
    def party(self):
        return Party("antshouse").play("Ad1 Ad8 2:d7,Cd4")

    @pytest.fixture
    def friend(self, party):
        friend = new_guest("Bob")
        offers.ask_for_seat(party.id, friend, party.table.invite, 2)
        return friend

    def test_it_withdraws_the_sealed_move_and_can_be_undone(self, party, friend):
        table = offers.accept(party.id, party[1], Offer.HANDOVER, 2)
        assert (table.seating[2].person_id, table.sealed) == (friend.pk, [])
        assert party.log[-1].kind == Kind.HANDED_OVER
        with pytest.raises(Forbidden):
            party.play("2:e7")
        moves.play(party.id, friend.pk, 2, "c7")
        offers.reclaim_seat(party.id, party.people[2])
        assert (party.table.seating[2].person_id, party.table.sealed) == (party[2], [])
        with pytest.raises(Conflict):
            offers.reclaim_seat(party.id, friend)

    def test_it_needs_the_invite_and_an_absent_player(self, party):
        with pytest.raises(Forbidden):
            offers.ask_for_seat(party.id, new_guest("Eve"), "", 2)
        attend("web", party.id, [party[2]])
        with pytest.raises(Conflict, match="away"):
            offers.ask_for_seat(party.id, new_guest("Eve"), party.table.invite, 2)

    def test_it_fails_if_the_player_has_come_back(self, party, friend):
        attend("web", party.id, [party[2]])
        with pytest.raises(Conflict, match="is back"):
            offers.accept(party.id, party[1], Offer.HANDOVER, 2)

    def test_a_stranger_cannot_take_over_a_request(self, party, friend):
        with pytest.raises(Conflict, match="Someone else"):
            offers.ask_for_seat(party.id, new_guest("Eve"), party.table.invite, 2)


def test_asking_for_a_takeback_accepts_the_terms_of_one_that_stands():
    party = Party().play("Sa1 Sb2 Sc3")
    for seat in (1, 2):
        offers.make(party.id, party[seat], Offer.TAKEBACK)
    assert (board(party), party.table.offers) == ({"a1": "1S", "b2": "2S"}, {})


def test_a_second_press_takes_no_second_move_back_from_the_computer():
    party = Party(bots={2: "easy"}).play("Sa1")
    moves.play_for_bot(party.id, 2, 1, "Sb2")
    party.play("Sf3")
    offers.make(party.id, party[1], Offer.TAKEBACK, 3)
    with pytest.raises(Conflict, match="moved on"):
        offers.make(party.id, party[1], Offer.TAKEBACK, 3)
    assert party.table.ply == 2


@pytest.mark.parametrize(("seat", "kind"), [(1, Kind.WITHDRAWN), (2, Kind.DECLINED)])
def test_withdrawing_is_not_declining(seat, kind):
    party = Party().play("Sa1 Sb2")
    offers.make(party.id, party[1], Offer.DRAW)
    offers.decline(party.id, party[seat], Offer.DRAW, 2)
    assert (party.log[-1].kind, party.log[-1].seat) == (kind, seat)


def test_an_offer_that_a_move_voids_is_logged_as_lapsed():
    party = Party().play("Sa1 Sb2")
    offers.make(party.id, party[2], Offer.DRAW)
    last = party.play("Sc3").log[-1]
    assert (last.payload, last.seat) == (Lapsed("draw"), 2)


def test_a_rematch_after_an_abort_keeps_the_seats():
    party = Party()
    endings.abort(party.id, party[1])
    again = find_table(agree(party, Offer.REMATCH).rematch_id)
    assert [again.seating[seat].name for seat in (1, 2)] == ["Ann", "Bob"]


def test_a_table_of_bots_ends_when_its_last_person_leaves():
    party = Party("antshouse", 4, bots={3: "easy", 4: "easy"}).play("2:leave")
    assert party.table.status == Status.PLAYING
    table = party.play("1:leave").table
    assert (table.status, table.ending, table.winners) == (Status.ABORTED, "abandoned", [])
    (record,) = records.read(table_record(table, read_turns(table), ""))
    assert record.position == table.position
