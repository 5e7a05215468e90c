import pytest

from games import IllegalMove, Match, NotAwaited, Position, game
from games.records import follow


def match_after(moves):
    return follow(Position.start(game("antshouse"), 3), f"1:Ad1 2:Ad8 3:Aa4 {moves}").match


def test_a_lone_awaited_seat_plays_at_once():
    match, (turn,) = Match(Position.start(game("ambush"))).submit(1, "sa1")
    assert (turn.moves, match) == (("1:Sa1",), Match(turn.position))


def test_a_sealed_move_stays_out_of_the_position():
    before = match_after("")
    match, turns = before.submit(2, "D7,ge5")
    assert (match.position, turns) == (before.position, ())
    assert (match.sealed, match.waiting) == (((2, "d7,Ge5"),), (1, 3))


def test_the_last_move_reveals_them_all():
    match, (turn,) = match_after("3:b4 1:d2").submit(2, "d7")
    assert turn.moves == ("1:d2", "2:d7", "3:b4")
    assert (match.sealed, match.waiting) == ((), (1, 2, 3))


def test_a_move_is_checked_as_it_is_sealed():
    with pytest.raises(IllegalMove):
        match_after("").submit(1, "d5")


def test_a_seat_changes_its_move_only_by_taking_it_back():
    match = match_after("1:d2 2:d7")
    with pytest.raises(NotAwaited, match="already sealed"):
        match.submit(1, "e2")
    assert match.unseal(1) == match_after("2:d7")
    assert match.unseal(3) == match


def test_a_leaver_takes_only_its_own_sealed_move():
    match, (departure,) = match_after("1:d2 2:d7").leave([1])
    assert departure.stays_open
    assert (match.sealed, match.waiting) == (((2, "d7"),), (3,))


def test_the_turn_is_played_when_the_last_awaited_seat_leaves():
    _, turns = match_after("1:d2 2:d7").leave([3])
    assert [turn.moves for turn in turns] == [("3:leave",), ("1:d2", "2:d7")]


def test_sealed_moves_are_never_revealed_when_leaving_ends_the_game():
    match, turns = match_after("1:d2").leave([2, 3])
    assert ([turn.moves for turn in turns], match.sealed) == ([("2,3:leave",)], ())
    assert match.position.outcome.winners == (1,)
