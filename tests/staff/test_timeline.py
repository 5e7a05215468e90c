import re
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

import games
from games import Position
from icehouse.board import diagram, order_sketches
from icehouse.people.guests import new_guest
from icehouse.staff import views
from icehouse.tables.clock import TimeControl
from icehouse.tables.models import Kind, Offer
from icehouse.tables.payloads import Declined
from icehouse.tables.selectors import read_turns
from icehouse.tables.services import coaching, holidays, moves, offers, seating, timers
from icehouse.tables.services._gate import change_table
from tests.staff.admins import LIST, eventful, page, plain, try_move
from tests.support.tables import Party, attend

pytestmark = pytest.mark.django_db


def lines(client, party):
    """Each entry's words, without its number, its times and the way that a move came."""
    entries = re.findall(r'<span class="entry__body">(.*?)<time', page(client, party), re.DOTALL)
    return [re.sub(r" (in|after) [\d.]+ s( · From a page)?", "", plain(entry)) for entry in entries]


def moment(client, party, **query):
    return client.get(f"{LIST}{party.id}/change/", query).context["moment"]


def drawn(position, number, *sketches, **options):
    label = f"The board after entry {number}"
    return diagram(position.scene(), *sketches, label=label, preview=True, **options)


def test_a_long_timeline_reads_the_same_a_page_at_a_time(reviewer, monkeypatch):
    party = eventful()
    address = f"{LIST}{party.id}/change/"
    whole = reviewer.get(address).context["lines"]
    monkeypatch.setattr(views, "ENTRIES_A_PAGE", 4)
    for way, start in ("earlier", ""), ("later", "?entry=1"):
        pages, queries = [], [start]
        while queries:
            shown = reviewer.get(address + queries[0])
            pages.insert(0 if way == "earlier" else len(pages), shown.context["lines"])
            queries = re.findall(f'id="{way}" data-pick href="(.*?)#', shown.text)
        assert all(4 <= len(each) < 8 for each in pages)
        assert [line for each in pages for line in each] == whole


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
        "Robert Offered a draw",
        "Robert Withdrew the offer of a draw",
        "Robert Offered a draw",
        "Ann Played Sc1",
        "Robert The offer of a draw lapsed",
        "Robert Sent a move that was refused Lc3",
        "Robert Offered a draw",
        "Ann Declined the draw",
        "Robert To the players Reported Hidden by an admin <b>rude</b>",
        "Ann Reported the chat line in entry 28",
        "mod Hid the chat line in entry 28 Admin Reason: Rudeness",
        "Robert Has a new name",
        "Robert Disconnected",
        "Bob's phone Asked for this seat while its player was away",
        "Ann Approved the request for a seat",
        "Bob's phone Was handed the seat",
        "Resignation Blue resigns",
        "Ann wins Resignation",
        "Ann Offered a rematch",
        "Bob's phone Accepted the rematch",
        "The rematch started",
    ]
    assert [line[: len(start)] for line, start in zip(told, beginnings, strict=True)] == beginnings
    assert "large" in told[24]
    told_below = {Kind.SEALED, Kind.UNSEALED, Kind.CHALLENGED, Kind.TURNED_DOWN}
    told_below |= {Kind.ON_HOLIDAY, Kind.REMINDED, Kind.THREATS, Kind.SPECTATORS_CHAT}
    assert {entry.kind for entry in party.log} == set(Kind) - told_below
    assert "<b>rude" not in page(reviewer, party)


def test_who_was_shown_threats_is_told(reviewer):
    party = Party()
    coaching.show_threats(party.id, party[1], shown=False)
    coaching.show_threats(party.id, party[1], shown=True)
    told = lines(reviewer, party)
    assert "Bob Took a seat Is shown which of their pieces can be taken" in told
    assert told[-2:] == ["Ann Put the threats away", "Ann Asked to be shown threats"]


def test_a_challenge_and_its_refusal_are_told(reviewer):
    party = Party(present=1, challenged=[rival := new_guest("Rita")])
    seating.stand_up(party.id, rival.pk)
    assert {"Rita Was challenged", "Rita Declined the challenge"} <= set(lines(reviewer, party))
    assert "By challenge" in page(reviewer, party)


def test_a_holiday_and_a_reminder_are_told(reviewer):
    party = Party(clock=TimeControl.days(3)).play("Sa1 Sb2")
    holidays.begin(party.people[2], 2)
    until = party.table.seating[2].holiday_until
    holidays.end(party.people[2])
    with time_machine.travel(timezone.now() + timedelta(days=2, hours=23)):
        timers.wake(party.id)
    assert lines(reviewer, party)[-3:] == [
        f"Bob Went on holiday until {until.day} {until:%b %Y, %H:%M}",
        "Bob Came back from holiday",
        "Ann Was warned that little time is left",
    ]


def test_a_move_is_told_with_its_events_and_the_time_that_it_took(reviewer):
    party = Party().play("Sa1 Sb1 Sc1")
    with time_machine.travel(party.table.waiting_since + timedelta(seconds=95)):
        party.play("Sf6")
    text = plain(page(reviewer, party))
    assert "Played Sf6 in 1 min 35 s" in text
    events = [games.Event.load(e) for turn in read_turns(party.table) for e in turn.payload.events]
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


def open_round():
    party = Party("antshouse", options={"weapons": "open"})
    return party.play("1:Ad1 2:Ad8 1:d2 2:d7 1:Cd4")


@pytest.mark.parametrize(
    ("last", "telling"),
    [
        ("2:pass", "Bob Played pass The sealed moves were revealed Red d2 Blue d7 Red Cd4"),
        ("2:leave", "Resignation The sealed moves were revealed Red d2 Blue d7 Red Cd4"),
    ],
)
def test_fixed_moves_are_told_by_the_turn_that_shows_them(reviewer, last, telling):
    told = lines(reviewer, open_round().play(last))[6:]
    assert told[:2] == ["Ann Sealed a move d2", "Bob Sealed a move d7"]
    assert told[2].startswith("The sealed moves were fixed")
    assert told[3].startswith("Ann Played Cd4")
    assert told[4].startswith(telling)


def test_a_seat_is_shown_with_its_fixed_move_once_that_is_no_secret(reviewer):
    party = open_round()
    position, number = party.table.position, party.table.log_length
    secret = moment(reviewer, party, seat=2)
    assert [seat.note for seat in secret.seats] == ["Has sealed a move", "To move"]
    party.play("2:pass")
    own = moment(reviewer, party, entry=number, seat=2)
    order = order_sketches(position.fixed_menu(2), "d7")
    assert own.board == drawn(position, number, *order, facing=position.facing(2))
    assert [seat.note for seat in own.seats] == ["Has sealed a move", "Sealed: d7"]
    assert {seat.note for seat in moment(reviewer, party, seat=2).seats} == {"To move"}


def test_a_withdrawal_logged_as_a_refusal_is_told_as_a_withdrawal(reviewer):
    party = Party()
    offers.make(party.id, party[1], Offer.DRAW)
    with change_table(party.id) as change:
        change.log(Declined(Offer.DRAW), 1)
    assert lines(reviewer, party)[-1] == "Ann Withdrew the offer of a draw"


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
    attend("a server", party.id, [party[3]])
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
