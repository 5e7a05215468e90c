import pytest

import games
from games import Position, records
from icehouse.lib.refusals import Conflict, Forbidden, Invalid
from icehouse.people.guests import new_guest
from icehouse.tables import selectors
from icehouse.tables.clock import TimeControl
from icehouse.tables.models import Seat, Status, Table
from icehouse.tables.services import endings, names, opening, seating
from tests.support.tables import Party

pytestmark = pytest.mark.django_db
AMBUSH = Position.start(games.game("ambush"))


def sitters(table):
    return {number: seat.name or seat.bot for number, seat in table.seating.items()}


def test_the_game_starts_when_the_last_seat_fills():
    party = Party("antshouse", 3, present=2)
    assert (party.table.status, party.table.waiting) == (Status.OPEN, ())
    table = seating.join(party.id, new_guest("Cleo"), party.table.invite)
    assert (table.status, table.waiting) == (Status.PLAYING, (1,))


def test_seats_come_in_order_however_their_rows_are_stored():
    party = Party("antshouse", 4, present=3)
    for old, new in (1, 4), (3, 1):
        Seat.objects.filter(table=party.id, number=old).update(number=new)
    (listed,) = selectors.list_tables([party.id], "id")
    for table in selectors.find_table(party.id), Table.objects.get(pk=party.id), listed:
        assert list(table.seating) == [1, 2, 4]
    joined = seating.join(party.id, new_guest("Eve"), party.table.invite)
    assert list(joined.seating) == [1, 2, 3, 4]


def test_joining_twice_gives_one_seat():
    party = Party("antshouse", 4, present=2)
    for person in party.people.values():
        seating.join(party.id, person, party.table.invite)
    assert sitters(party.table) == {1: "Ann", 2: "Bob"}


def test_the_invite_is_needed_unless_the_seats_are_open_to_anyone():
    with pytest.raises(Forbidden):
        seating.join(Party(present=1).id, new_guest("Eve"), "é")
    party = Party(present=1, open_to_anyone=True)
    assert sitters(seating.join(party.id, new_guest("Eve"), ""))[2] == "Eve"


def test_a_latecomer_is_refused():
    party = Party()
    with pytest.raises(Conflict, match="You can watch"):
        seating.join(party.id, new_guest("Eve"), party.table.invite)


def test_a_replaced_invite_stops_working():
    party = Party(present=1)
    leaked = party.table.invite
    seating.replace_invite(party.id, party[1])
    with pytest.raises(Forbidden):
        seating.join(party.id, new_guest("Eve"), leaked)
    assert seating.join(party.id, new_guest("Bob"), party.table.invite).status == Status.PLAYING


def test_a_removed_joiner_stays_out_while_the_right_friend_gets_in():
    party = Party()
    invite = party.table.invite
    seating.remove(party.id, party[1], 2)
    with pytest.raises(Forbidden, match="removed you"):
        seating.join(party.id, party.people[2], invite)
    assert sitters(seating.join(party.id, new_guest("Cleo"), invite)) == {1: "Ann", 2: "Cleo"}


def test_a_new_invite_lets_back_someone_removed_by_mistake():
    party = Party()
    seating.remove(party.id, party[1], 2)
    seating.replace_invite(party.id, party[1])
    assert seating.join(party.id, party.people[2], party.table.invite).status == Status.PLAYING


@pytest.mark.parametrize(
    "party",
    [lambda: Party().play("Sa1"), lambda: Party("antshouse", 2, {"start": "corners"}).play("1:b2")],
)
def test_seats_are_fixed_by_the_first_move_sealed_or_not(party):
    party = party()
    for attempt in (
        lambda: seating.remove(party.id, party[1], 2),
        lambda: seating.stand_up(party.id, party[2]),
        lambda: endings.cancel(party.id, party[1]),
    ):
        with pytest.raises(Conflict, match="first move"):
            attempt()


@pytest.mark.parametrize(
    ("service", "details"),
    [
        (seating.remove, [1]),
        (seating.replace_invite, []),
        (seating.start_early, []),
        (seating.add_bot, [3, "easy"]),
        (endings.cancel, []),
    ],
)
def test_only_the_host_runs_the_table(service, details):
    party = Party("antshouse", 4, present=2)
    with pytest.raises(Forbidden, match="host"):
        service(party.id, party[2], *details)


def test_starting_with_fewer_closes_up_the_seats():
    clock = TimeControl.fischer(60, 0)
    party = Party("antshouse", 4, {"route": "one-way"}, present=3, clock=clock)
    seating.stand_up(party.id, party[2])
    seating.start_early(party.id, party[1])
    table = party.table
    assert sitters(table) == {1: "Ann", 2: "Cleo"}
    assert (table.position.seats, len(table.clock.left)) == (2, 2)
    assert dict(table.position.options)["route"] == "one-way"


def test_nobody_starts_alone():
    party = Party("antshouse", 4, present=1)
    with pytest.raises(Conflict):
        seating.start_early(party.id, party[1])


def test_a_cancelled_table_takes_nobody():
    party = Party(present=1)
    endings.cancel(party.id, party[1])
    assert (party.table.status, party.table.ending) == (Status.ABORTED, "cancelled")
    with pytest.raises(Conflict, match="closed"):
        seating.join(party.id, new_guest("Bob"), party.table.invite)


@pytest.mark.parametrize(("choice", "seats"), [(2, {2: "Ann"}), ("none", {})])
def test_the_host_picks_a_seat_or_only_watches(choice, seats):
    assert sitters(opening.open_table(new_guest("Ann"), opening.Plan(AMBUSH, choice))) == seats


@pytest.mark.parametrize("bots", [{3: "easy"}, {2: "genius"}, {1: "easy", 2: "easy"}])
def test_a_bot_needs_a_real_level_and_a_free_seat(bots):
    with pytest.raises(Invalid):
        opening.open_table(new_guest("Ann"), opening.Plan(AMBUSH, bots=bots))


def test_a_game_from_a_position_keeps_its_opening_moves():
    party = Party(opening=records.follow(AMBUSH, "Sa1 Sb2 Sc3").turns).play("2:Sd4")
    assert (party.table.ply, party.table.opening, party.table.is_under_way) == (4, 3, False)


def test_a_blocked_person_cannot_sit():
    party, blocked = Party(present=1), new_guest("Eve")
    blocked.is_blocked = True
    with pytest.raises(Forbidden, match="blocked"):
        seating.join(party.id, blocked, party.table.invite)


def test_withdrawing_resigns_and_leaves_the_game_anonymous():
    party = Party().play("Sa1")
    names.withdraw(party.people[2])
    assert (party.table.winners, sitters(party.table)) == ([1], {1: "Ann", 2: ""})
    assert "Bob" not in str([entry.data for entry in party.log])
