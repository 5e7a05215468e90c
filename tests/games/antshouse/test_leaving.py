"""A seat leaves at each point of a round, and the others play on."""

from games import Position
from games.records import follow
from tests.games.antshouse.helpers import ANTSHOUSE, board, lines, position, reserves

CROWD = position({"c3": "1A", "e5": "2A", "c5": "3A", "h1": "4A"}, seats=4)
THREE_COLLIDE = "1:d4 2:d4 3:d4 4:h2"
RED_WINS = f"{THREE_COLLIDE} 1:paper 2:rock 3:rock"
# Red's water lands right on Blue on e4, and its splash washes Green from d5 to c6.
RED_HITS_BLUE = "1:b2,We4 2:e4 3:d5 4:h2"


def test_the_next_seat_sets_its_ant_when_the_awaited_one_leaves():
    record = follow(Position.start(ANTSHOUSE, 3), "1:Ad1 2:leave")
    assert record.position.awaited == (3,)
    assert not record.turns[-1].stays_open


def test_a_leaver_frees_a_home_square_for_the_seat_that_is_picking():
    record = follow(Position.start(ANTSHOUSE, 3), "1:Aa1 2:Ad8 1:leave")
    assert record.turns[-1].stays_open
    assert "Aa1" in record.position.menu(3).moves()


def test_a_seat_that_found_no_room_does_not_get_an_ant_when_room_is_made():
    start = position({"b2": "1A", "c3": "2A", "d4": "3A"}, seats=3, start="corners")
    record = follow(start, "1:c2 2:b2 3:d5 1:d3 2:a1 3:d6,Gd3 2:leave")
    assert board(record) == {"d6": "3A"}
    assert record.position.check(1, "-") == "-"


def test_sealed_orders_stand_and_the_leavers_cones_stay():
    record = follow(CROWD, "1:c2 2:e6,Ca5 3:c6 4:h2 1:c1 2:e7,Gc1 2:leave")
    assert record.sealed == ((1, "c1"),)
    assert record.match.waiting == (3, 4)
    assert board(record) == {"a5": "2C", "c2": "1A", "c6": "3A", "h2": "4A"}


def test_a_duel_goes_on_among_the_rest_with_their_sealed_throws():
    record = follow(CROWD, f"{THREE_COLLIDE} 1:rock 3:leave")
    assert record.sealed == ((1, "rock"),)
    assert record.match.waiting == (2,)


def test_a_bystander_leaves_a_duel_as_it_was():
    record = follow(CROWD, f"{THREE_COLLIDE} 1:rock 4:leave")
    assert record.sealed == ((1, "rock"),)
    assert record.match.waiting == (2, 3)


def test_the_last_one_in_a_duel_wins_it_and_pushes_those_who_dropped_out():
    record = follow(CROWD, f"{THREE_COLLIDE} 1:rock 2:paper 3:paper 3:leave")
    assert "Only Blue is left in the duel, and wins it" in lines(record)
    assert str(record.position.menu(2).prompt) == "Pick where to push Red's ant"


def test_a_sealed_throw_is_not_carried_over_into_another_duel():
    record = follow(CROWD, "1:d4,Ca8 2:d4 3:c6,Ca8 4:h2 1:rock 2:leave")
    assert record.position.state.phase == "conflict"
    assert record.match.waiting == (1, 3)


def test_those_who_dropped_out_duel_again_when_all_the_duellists_leave():
    start = position({"c3": "1A", "e5": "2A", "c5": "3A", "e3": "4A"}, seats=4)
    record = follow(start, "1:d4 2:d4 3:d4 4:d4 1:paper 2:paper 3:rock 4:rock 1,2:leave")
    assert lines(record)[-1] == "Green and Yellow collide on d4, and duel for it"


def test_the_losers_duel_again_when_the_pusher_leaves():
    record = follow(CROWD, f"{RED_WINS} 1:leave")
    assert (record.position.state.phase, record.position.awaited) == ("collision", (2, 3))


def test_the_pusher_goes_on_to_the_next_loser_when_the_first_leaves():
    record = follow(CROWD, f"{RED_WINS} 2:leave")
    assert str(record.position.menu(1).prompt) == "Pick where to push Green's ant"
    assert not record.turns[-1].stays_open


def test_a_push_stays_open_when_a_later_loser_leaves():
    record = follow(CROWD, f"{RED_WINS} 3:leave")
    assert str(record.position.menu(1).prompt) == "Pick where to push Blue's ant"
    assert record.turns[-1].stays_open


def test_a_leavers_weapon_never_lands():
    record = follow(CROWD, "1:d4 2:d4 3:c6 4:h2,Gc6 4:leave 1:paper 2:rock 1:Pe5")
    assert board(record) == {"c6": "3A", "d4": "1A", "e5": "2A"}


def test_a_weapon_lands_at_once_when_its_rival_leaves():
    record = follow(CROWD, "1:c2,Ca8 2:e6,Ca8 3:c6 4:h2 2:leave")
    assert board(record)["a8"] == "1C"


def test_a_direct_hit_is_dropped_when_its_thrower_leaves():
    record = follow(CROWD, f"{RED_HITS_BLUE} 1:leave")
    assert board(record) == {"c6": "3A", "e4": "2A", "h2": "4A"}
    assert record.position.state.phase == "orders"


def test_water_whose_victim_leaves_is_spent_if_its_splash_moved_an_ant():
    assert reserves(follow(CROWD, f"{RED_HITS_BLUE} 2:leave"), 1) == [5, 3, 4]


def test_water_whose_victim_leaves_goes_back_if_it_moved_nobody():
    assert reserves(follow(CROWD, "1:b2,We4 2:e4 3:b6 4:h2 2:leave"), 1) == [5, 4, 4]


def test_the_round_is_still_judged_after_a_departure_ends_it():
    start = position({"a7": "1A", "e5": "2A", "c5": "3A"}, seats=3, route="one-way")
    assert follow(start, "1:a8 2:d4 3:d4 3:leave").position.outcome.winners == (1,)
