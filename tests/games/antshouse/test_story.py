"""The reveal is explained, in words and in sketches."""

from random import Random

import pytest

from games import Position
from games.antshouse.state import GRID
from games.records import follow
from games.scene import Piece
from tests.games.antshouse.helpers import ANTSHOUSE, lines, position

THREE = position({"c3": "1A", "e5": "2A*", "c5": "3A"}, seats=3)


def test_all_orders_appear_together_before_anything_moves():
    orders = follow(THREE, "1:c2,Ge6 2:e6 3:b6,Wa1").turns[-1].events[0]
    assert orders.kind == "orders"
    assert orders.sketch.piles == ()
    assert orders.sketch.paths == (("c3", "c2"), ("e5", "e6"), ("c5", "b6"))
    assert {("e6", Piece("glass", 1)), ("a1", Piece("water", 3))} < set(orders.sketch.tokens)


def test_a_round_is_told_in_the_order_of_the_rules():
    assert lines(follow(THREE, "1:c2,Ge6 2:e6,Wa1 3:b6,Cc2")) == [
        "Orders for round 1: Red steps to c2 and aims a glass at e6,"
        " Blue steps to e6 and aims water at a1, Green steps to b6 and aims a cone at c2",
        "The ants move: Red from c3 to c2, Blue from e5 to e6, Green from c5 to b6",
        "Green's cone lands on c2, and Red's ant there is unharmed",
        "Blue's water on a1 moves no ant, so it goes back",
        "Red's glass kills Blue's ant on e6, and its load is lost",
    ]


@pytest.mark.parametrize(
    ("throws", "verdict"),
    [
        ("1:rock 2:rock 3:rock", "The throws are the same, so the duel goes on"),
        ("1:rock 2:paper 3:scissors", "All three shapes show, so the duel goes on"),
        ("1:rock 2:paper 3:paper", "Paper wraps rock, so only Blue and Green duel on"),
        ("1:rock 2:scissors 3:scissors", "Rock blunts scissors, so Red wins the duel"),
    ],
)
def test_a_throw_says_who_won_and_why(throws, verdict):
    shown, said = lines(follow(THREE, f"1:d4 2:d4 3:d4 {throws}"))
    assert shown.startswith("Duel: Red throws rock, Blue throws ")
    assert said == verdict


@pytest.mark.parametrize(
    ("pieces", "orders", "line"),
    [
        ({"d8": "1A", "h1": "2A"}, "1:d7 2:h2,Wd6", "Blue's water on d6 washes Red to d8"),
        (
            {"d7": "1A", "h1": "2A"},
            "1:d8 2:h2,Wd7",
            "Blue's water on d7 splashes Red, but the edge is in the way",
        ),
        (
            {"d4": "1A", "h1": "2A", "d6": "2C"},
            "1:d5 2:h2,Wd4",
            "Blue's water on d4 splashes Red, but d6 is not free",
        ),
        (
            {"d4": "1A", "h1": "2A", "d6": "2C"},
            "1:d5,Gd6 2:h2",
            "Red's glass burns the cone on d6, which goes back to Blue",
        ),
        (
            {"a1": "1A", "h1": "2A", "a2": "2C", "b1": "2C", "b2": "2C"},
            "1:- 2:h2",
            "Red's ant is walled in by cones on a1, and starves",
        ),
        (
            {"d7": "1A", "h5": "2A"},
            "1:d8 2:h4",
            "Red's ant reaches its goal on d8, and picks up its load",
        ),
        ({"d2": "1A*", "h5": "2A"}, "1:d1 2:h4", "Red's ant brings its load home to d1, and wins"),
    ],
)
def test_each_thing_that_happens_has_its_line(pieces, orders, line):
    assert line in lines(follow(position(pieces), orders))


def brawl(at, seat, rng):
    """A legal move near the middle of the pavement, where ants and weapons meet."""
    menu, move = at.menu(seat), ""
    while menu:
        choice = min(menu.choices, key=lambda choice: from_middle(choice.key) + rng.random() * 3)
        menu, move = choice.then, move + choice.text
    return move


def from_middle(key):
    rank, file = divmod(GRID.squares.get(key, 0), GRID.size)
    return abs(rank - 3.5) + abs(file - 3.5)


@pytest.mark.parametrize("start", ["sides", "corners"])
def test_a_turns_sketches_lead_from_one_scene_to_the_next(start):
    rng, phases = Random(start), set()
    for _ in range(20):
        at = Position.start(ANTSHOUSE, 4, start=start)
        while not at.outcome and at.state.round < 20:
            if rng.random() < 0.02:
                turn = at.leave([rng.choice(at.remaining)])
            else:
                turn = at.play({seat: brawl(at, seat, rng) for seat in at.awaited})
            piles = dict(at.scene().piles)
            for event in turn.events:
                piles.update(event.sketch.piles)
            at = turn.position
            assert {square: pile for square, pile in piles.items() if pile} == at.scene().piles
            assert Position.load(ANTSHOUSE, at.dump()) == at
            phases.add(at.state.phase)
    assert phases >= {"orders", "collision", "push", "conflict", "wash"}
