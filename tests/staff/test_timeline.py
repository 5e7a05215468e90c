import re
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

import games
from games import Position
from icehouse.board import diagram, order_sketches
from icehouse.tables.clock import TimeControl
from icehouse.tables.models import Kind
from icehouse.tables.services import moves, presence, seating
from tests.staff.admins import LIST, eventful, page, plain, try_move
from tests.support.tables import Party

pytestmark = pytest.mark.django_db


def lines(client, party):
    """Each entry's words, without its number and time of day."""
    entries = re.findall(r'<span class="entry__body">(.*?)<time', page(client, party), re.DOTALL)
    return [re.sub(r" in [\d.]+ s", "", plain(entry)) for entry in entries]


def moment(client, party, **query):
    return client.get(f"{LIST}{party.id}/change/", query).context["moment"]


def drawn(position, number, *sketches, **options):
    label = f"The board after entry {number}"
    return diagram(position.scene(), *sketches, label=label, preview=True, **options)


def test_every_kind_of_entry_is_told(reviewer):
    party = eventful()
    told = lines(reviewer, party)
    beginnings = [
        "Ann Created the table",
        "Ann Took a seat",
        "Stray Took a seat",
        "The game started",
        "Stray Stood up",
        "Wrong Took a seat",
        "The game started",
        "Wrong Removed by the host",
        "The host replaced the invite",
        "Robert Took a seat",
        "The game started",
        "Ann Connected",
        "Robert Connected",
        "Ann Played Sa1",
        "Robert Played Sb1",
        "Ann Played Sf6 Taken back",
        "Ann Asked for a takeback",
        "Robert Allowed the takeback",
        "1 move was taken back Red Sf6",
        "Ann Played Sc1",
        "Robert Sent a move that was refused Lc3",
        "Robert Offered a draw",
        "Ann Declined or withdrew the draw",
        "Robert To the players Reported Hidden by an admin <b>rude</b>",
        "Ann Reported the chat line in entry 24",
        "mod Hid the chat line in entry 24 Admin Reason: Rudeness",
        "mod Renamed a player, who is now Robert Admin Reason: A bad name",
        "Robert Has a new name",
        "Robert Disconnected",
        "Bob's phone Asked for this seat while its player was away",
        "Ann Approved the request for a seat",
        "Bob's phone Was handed the seat",
        "Resignation Blue leaves the game",
        "Ann wins Resignation",
        "Ann Offered a rematch",
        "Bob's phone Accepted the rematch",
        "The rematch started",
    ]
    assert [line[: len(start)] for line, start in zip(told, beginnings, strict=True)] == beginnings
    assert "large" in told[20]
    assert {entry.kind for entry in party.log} == set(Kind) - {Kind.SEALED, Kind.UNSEALED}
    assert "<b>rude" not in page(reviewer, party)


def test_a_move_is_told_with_its_events_and_the_time_that_it_took(reviewer):
    party = Party().play("Sa1 Sb1 Sc1")
    with time_machine.travel(party.table.waiting_since + timedelta(seconds=95)):
        party.play("Sf6")
    text = plain(page(reviewer, party))
    assert "Played Sf6 in 1 min 35 s" in text
    events = [games.Event.load(event) for e in party.log for event in e.data.get("events", ())]
    assert len(events) > party.table.ply, "b1 was captured"
    assert all(str(event.phrase) in text for event in events)


def test_sealed_moves_are_told_once_the_game_is_over(reviewer):
    party = Party("antshouse").play("1:Ad1 2:Ad8 1:c2")
    moves.unseal(party.id, party[1], party.table.turn)
    party.play("1:d2 2:d7 2:leave")
    told = lines(reviewer, party)[6:]
    assert told[:4] == [
        "Ann Sealed a move c2",
        "Ann Withdrew the sealed move",
        "Ann Sealed a move d2",
        "Bob Sealed a move d7",
    ]
    assert told[4].startswith("The sealed moves were revealed Red d2 Blue d7")


def test_a_time_out_is_told(reviewer):
    party = Party(clock=TimeControl.fischer(10, 0)).play("Sa1 Sb2")
    with time_machine.travel(timezone.now() + timedelta(seconds=11)):
        try_move(party, 1, "Sc3")
    assert "Bob wins Out of time" in lines(reviewer, party)


def test_picking_an_entry_shows_the_board_of_that_moment(reviewer):
    party = eventful()
    start = Position.start(games.game("ambush"))
    second = start.play({1: "Sa1"}).position.play({2: "Sb1"})
    undone = second.position.play({1: "Sf6"})
    assert moment(reviewer, party, entry=1).board == drawn(start, 1)
    for number, turn in [(15, second), (16, undone), (18, undone), (19, second)]:
        expected = drawn(turn.position, number, events=turn.events)
        assert moment(reviewer, party, entry=number).board == expected
    assert [seat.name for seat in moment(reviewer, party, entry=6).seats] == ["Ann", "Wrong"]


def test_the_board_is_seen_from_the_chosen_seat_with_its_own_order_alone(reviewer):
    party = Party("antshouse").play("1:Ad1 2:Ad8")
    position = party.table.position
    party.play("2:d7,Cd4")
    sealed = party.table.log_length
    party.play("1:d2")
    order, facing = order_sketches(position.menu(2), "d7,Cd4"), position.facing(2)
    own = moment(reviewer, party, entry=sealed, seat=2)
    assert facing != position.facing(1)
    assert own.board == drawn(position, sealed, *order, facing=facing)
    assert [seat.note for seat in own.seats] == ["To move", "Sealed: d7,Cd4"]
    other = moment(reviewer, party, entry=sealed, seat=1)
    assert other.board == moment(reviewer, party, entry=sealed).board
    assert [seat.note for seat in other.seats] == ["To move", "Has sealed a move"]
    assert {seat.note for seat in moment(reviewer, party, seat=2).seats} == {"To move"}


def test_every_moment_of_a_table_that_started_with_fewer_can_be_shown(reviewer):
    party = Party("antshouse", seats=4, present=3)
    seating.stand_up(party.id, party[2])
    seating.start_early(party.id, party[1])
    presence.report("a server", party.id, [party[3]])
    assert lines(reviewer, party)[-1] == "Cleo Connected"
    for entry in party.log:
        for seat in (2, 4):
            assert moment(reviewer, party, entry=entry.number, seat=seat).board


@pytest.mark.parametrize("value", ["0", "-1", "x", "999", "9" * 5000, "\x00"], ids=lambda v: v[:4])
def test_an_entry_or_seat_that_does_not_exist_shows_the_latest(reviewer, value):
    party = Party().play("Sa1")
    assert moment(reviewer, party, entry=value, seat=value) == moment(reviewer, party)


def test_a_table_that_does_not_exist_is_not_found(reviewer):
    assert reviewer.get(f"{LIST}222222222222/change/").status_code == 404
