import pytest

import games
from icehouse.lib.refusals import Conflict, Forbidden, Invalid
from icehouse.people.guests import new_guest
from icehouse.tables.models import Entry, Kind, Status
from icehouse.tables.services import moves
from tests.support.tables import Party

pytestmark = pytest.mark.django_db


def state(party):
    table = party.table
    return table.version, table.turn, table.stored_position, table.sealed, table.status


@pytest.mark.parametrize("game", [game.key for game in games.all_games()])
def test_a_whole_game_leaves_a_gapless_log_that_ends_once(game):
    party = Party(game, options={"route": "one-way"} if game == "antshouse" else {}).play_out()
    table, log = party.table, party.log
    assert table.status == Status.OVER
    assert table.winners == list(table.position.outcome.winners)
    assert [entry.number for entry in log] == list(range(1, table.log_length + 1))
    assert [entry.kind for entry in log].count(Kind.ENDED) == 1
    assert table.wake_at is None


@pytest.mark.parametrize("again", ["Sa1", "sA1"])
def test_a_move_sent_twice_is_stored_once(again):
    party = Party().play("Sa1 Sb2")
    before = state(party), len(party.log)
    moves.play(party.id, party[1], 0, again)
    assert (state(party), len(party.log)) == before


@pytest.mark.parametrize(
    ("seat", "turn", "move", "refusal", "reason"),
    [
        (1, 0, "Sc3", Conflict, "another turn"),
        (2, 7, "Sc3", Conflict, "another turn"),
        (2, 10**30, "Sc3", Conflict, "another turn"),
        (1, 1, "Sc3", Conflict, "not your turn"),
        (2, 1, "Lc3", Invalid, "large"),
        (2, 1, "hello\x00\ud800" * 50, Invalid, "move"),
    ],
    ids=["stale", "early", "huge turn", "out of turn", "illegal", "unreadable"],
)
def test_a_refused_move_is_logged_and_changes_nothing(seat, turn, move, refusal, reason):
    party = Party().play("Sa1")
    before = state(party)
    with pytest.raises(refusal, match=reason):
        moves.play(party.id, party[seat], turn, move)
    assert state(party) == before
    assert (party.log[-1].kind, party.log[-1].seat) == (Kind.REFUSED, seat)


def test_refusals_cannot_flood_the_log():
    party = Party()
    for _ in range(moves.REFUSALS_LOGGED_PER_SEAT + 5):
        with pytest.raises(Invalid):
            moves.play(party.id, party[1], 0, "La1")
    assert sum(e.kind == Kind.REFUSED for e in party.log) == moves.REFUSALS_LOGGED_PER_SEAT


def test_a_spectator_cannot_move():
    party = Party()
    for person_id in (None, new_guest("Eve").pk):
        with pytest.raises(Forbidden, match="watching"):
            moves.play(party.id, person_id, 0, "Sa1")


def test_nobody_moves_before_the_table_is_full():
    party = Party(present=1)
    with pytest.raises(Conflict, match="not started"):
        party.play("1:Sa1")


def test_leave_resigns_whatever_the_turn_and_may_be_repeated():
    party = Party().play("Sa1")
    moves.play(party.id, party[1], 99, "leave")
    table = moves.play(party.id, party[1], 99, "leave")
    assert (table.status, table.winners, table.ending) == (Status.OVER, [2], "resigned")
    with pytest.raises(Conflict, match="over"):
        party.play("2:Sb2")


def test_a_sealed_order_waits_and_can_be_taken_back():
    party = Party("antshouse").play("Ad1 Ad8 1:d2,Cd7")
    assert (party.table.turn, party.table.waiting) == (2, (2,))
    party.play("1:d2,Cd7")
    with pytest.raises(Conflict, match="already sealed"):
        party.play("1:e2")
    moves.unseal(party.id, party[1], 2)
    party.play("1:e2 2:d7")
    assert party.table.position.as_json()["board"] == {"e2": "1A", "d7": "2A"}
    with pytest.raises(Conflict, match="too late"):
        moves.unseal(party.id, party[1], 2)


def test_a_late_retry_does_not_seal_a_withdrawn_order_again():
    party = Party("antshouse").play("Ad1 Ad8")
    moves.play(party.id, party[1], 2, "d2", client_id="first")
    moves.unseal(party.id, party[1], 2)
    assert moves.play(party.id, party[1], 2, "d2", client_id="first").waiting == (1, 2)


def test_the_turn_stays_when_a_seat_leaves_and_others_still_owe_moves():
    party = Party("antshouse", 4, {"start": "corners"}).play("1:b2 2:g7 2:leave")
    assert (party.table.turn, party.table.waiting) == (0, (3, 4))
    party.play("3:b7 4:leave")
    assert party.table.turn == 1
    assert party.table.position.as_json()["board"] == {"b2": "1A", "b7": "3A"}


def test_the_log_is_append_only():
    entry = Party().log[0]
    everything = Entry.objects.all()
    for rewrite in (entry.save, entry.delete, everything.delete, lambda: everything.update(turn=1)):
        with pytest.raises(TypeError, match="append-only"):
            rewrite()
