import pytest

from games import BadSetup, IllegalMove, NotAwaited, Position, UnreadableMove, game
from games.records import follow

AMBUSH = Position.start(game("ambush"))
ANTS = follow(Position.start(game("antshouse"), 3), "1:Ad1 2:Ad8 3:Aa4").position


@pytest.mark.parametrize(
    ("seats", "options", "cause"),
    [
        (5, {}, "must be one of: 2, 3, 4"),
        (0, {}, "must be one of: 2, 3, 4"),
        (2, {"speed": "fast"}, "no option “speed”"),
        (2, {"route": "up"}, "must be one of: return, one-way"),
    ],
)
def test_a_bad_setup_names_what_is_on_offer(seats, options, cause):
    with pytest.raises(BadSetup, match=cause):
        Position.start(game("antshouse"), seats, **options)


def test_an_unknown_game_names_the_known_ones():
    with pytest.raises(BadSetup, match="ambush, quicksand, antshouse"):
        game("chess")


@pytest.mark.parametrize(
    ("seat", "text", "kind"),
    [(1, "hello", UnreadableMove), (1, "La1", IllegalMove), (2, "Sa1", NotAwaited)],
)
def test_each_kind_of_refusal_has_its_own_error(seat, text, kind):
    with pytest.raises(kind) as raised:
        AMBUSH.play({seat: text})
    assert raised.type is kind


def test_a_turn_writes_its_moves_canonically_in_seat_order():
    assert ANTS.play({3: "B4", 1: "d2,ce5", 2: "d7"}).moves == ("1:d2,Ce5", "2:d7", "3:b4")


def test_a_turn_needs_every_awaited_seat():
    with pytest.raises(IllegalMove, match="needs a move from Blue, Green"):
        ANTS.play({1: "d2"})


@pytest.mark.parametrize(
    ("turn", "written", "reason", "winners"),
    [
        (ANTS.leave([3, 1]), "1,3:leave", "left", [2]),
        (ANTS.leave([1, 2, 3]), "1,2,3:leave", "deserted", []),
        (ANTS.draw(), "draw", "agreed", []),
        (ANTS.abort(), "abort", "aborted", []),
    ],
)
def test_an_ending_off_the_board_is_final_and_leaves_the_board(turn, written, reason, winners):
    end = turn.position
    assert turn.moves == (written,)
    assert ANTS.repeat(turn.moves) == turn
    assert end.as_json() == ANTS.as_json() | {"over": True, "winners": winners, "reason": reason}
    assert Position.load(end.game, end.dump()) == end
    for action in (end.draw, end.abort, lambda: end.leave([2]), lambda: end.menu(2)):
        with pytest.raises(NotAwaited, match="The game is over"):
            action()


@pytest.mark.parametrize("seats", [[], [2], [1, 2], [4]])
def test_only_a_remaining_seat_can_leave(seats):
    position = ANTS.leave([2]).position
    assert (position.outcome, position.remaining) == (None, (1, 3))
    with pytest.raises(IllegalMove, match="still in the game"):
        position.leave(seats)


def test_legal_moves_are_listed_only_on_request():
    assert "legal" not in ANTS.as_json()
    assert list(ANTS.as_json(legal_for=[2])["legal"]) == ["2"]
