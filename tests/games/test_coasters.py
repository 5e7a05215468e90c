from random import Random

import pytest

from games import UnreadableMove, game
from games.coasters import DESTINATIONS, GRID, SPINS, SQUARES, Spin
from tests.games.alternating import menu, play, running_positions
from tests.games.playouts import random_move

both_games = pytest.mark.parametrize("key", ["ambush", "quicksand"])


def carried(name, spin):
    return GRID.names[DESTINATIONS[spin][GRID.squares[name]]]


@pytest.mark.parametrize(
    ("start", "spin", "end"),
    [
        ("a1", Spin("SW", 90), "a3"),
        ("a1", Spin("SW", 180), "c3"),
        ("a1", Spin("SW", 270), "c1"),
        ("e6", Spin("NE", 90), "f5"),
        ("b5", Spin("NW", 90), "b5"),
        ("c3", Spin("SE", 90), "c3"),
    ],
)
def test_a_coaster_carries_its_own_squares_clockwise(start, spin, end):
    assert carried(start, spin) == end
    assert spin.carry(GRID.names)[GRID.squares[end]] == start


@pytest.mark.parametrize("spin", SPINS, ids=str)
def test_the_opposite_turn_undoes_a_turn(spin):
    board = tuple(SQUARES)
    assert spin._replace(angle=360 - spin.angle).carry(spin.carry(board)) == board


def taken(sketches):
    """The squares marked as taken once all the sketches are drawn."""
    squares = []
    for sketch in sketches:
        if sketch.turn:
            squares = [carried(square, Spin(*sketch.turn)) for square in squares]
        squares += [square for square, mark in sketch.marks if mark == "taken"]
    return sorted(squares)


@both_games
def test_a_preview_marks_exactly_what_the_move_captures(key):
    rng, captures = Random(0), 0
    for position in running_positions(key, 6):
        offered = menu(position)
        for move in {random_move(offered, rng) for _ in range(30)}:
            previewed = taken(choice.sketch for choice in offered.trace(move))
            assert previewed == taken(event.sketch for event in play(position, move).events)
            captures += len(previewed)
    assert captures > 100


@both_games
@pytest.mark.parametrize(
    "text",
    ["", "S", "Xa1", "Sa", "Sa11", "Sa١", "S/N90", "S/NE", "a1", "a1-", "Sa1\0", "\ud800", "{0}"],
    ids=ascii,
)
def test_unreadable_text_gets_an_example(key, text):
    with pytest.raises(UnreadableMove, match="Write a move like"):
        game(key).spell(text)


@both_games
@pytest.mark.parametrize(("head", "unit"), [("", "a1-"), ("Sa1/NE", "9"), ("S/NE", "9"), ("", " ")])
def test_endless_text_is_unreadable(key, head, unit):
    with pytest.raises(UnreadableMove):
        game(key).spell(head + unit * 50_000)
