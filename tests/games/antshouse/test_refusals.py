"""What a player may type, and what they are told when it will not do."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games import IllegalMove, Position, UnreadableMove
from games.records import follow
from tests.games.antshouse.helpers import ANTSHOUSE, position

START = Position.start(ANTSHOUSE)
CROWDED_HOME = follow(position({"c4": "1A", "e2": "2A", "a1": "2C"}), "1:c5 2:e1,Gc5").position
ORDERS = position({"d4": "1A", "h8": "2A", "d5": "2C"})
UNARMED = position({"d4": "1A", "h8": "2A"}, arsenals=((0, 0, 0), (5, 4, 4)))
WALLED_IN = position({"a1": "1A", "h8": "2A", "a2": "2C", "b1": "2C", "b2": "2C"})
NO_ANT = position({"h8": "2A", "a1": "2C"}, start="corners")
DUEL = follow(position({"d3": "1A", "d5": "2A", "e5": "2C"}), "1:d4 2:d4").position
PUSH = follow(DUEL, "1:paper 2:rock").position


@pytest.mark.parametrize(
    ("typed", "spelt"),
    [
        ("D2,we5", "d2,We5"),
        (" d2 , W e5\n", "d2,We5"),
        ("d2 Ce5", "d2,Ce5"),
        ("—,gA2", "-,Ga2"),
        ("−", "-"),
        ("ROCK", "rock"),
        ("A1", "a1"),
        ("aa1", "Aa1"),
        ("PE3", "Pe3"),
        ("C2", "c2"),
        ("ca2", "-,Ca2"),
        ("G2GG3", "g2,Gg3"),
    ],
)
def test_everyday_spellings_are_read(typed, spelt):
    assert ANTSHOUSE.spell(typed) == spelt


@pytest.mark.parametrize("typed", ["", ",", "d9", "i1", "d2,", "d2,Xe5", "d2,We5,Ga1", "Ad1,Ce5"])
def test_other_text_is_answered_with_examples(typed):
    with pytest.raises(UnreadableMove) as refusal:
        ANTSHOUSE.spell(typed)
    assert "d2,We5" in str(refusal.value.reason)


@settings(derandomize=True, deadline=None)
@given(st.text() | st.from_regex(r"[APap]?[a-iA-I-][0-9]?,?([CWGcwg][a-i][0-9])?", fullmatch=True))
def test_any_text_is_either_a_legal_move_or_refused_with_a_reason(text):
    for at in (START, ORDERS, WALLED_IN, NO_ANT, DUEL, PUSH):
        try:
            move = at.check(1, text)
        except (UnreadableMove, IllegalMove):
            continue
        assert move in at.menu(1).moves()


@pytest.mark.parametrize(
    ("at", "move", "reason"),
    [
        (START, "d2", "First set a new ant on a home square, as in Aa1"),
        (START, "Ad2", "A new ant starts at home, on a square from a1 to h1"),
        (CROWDED_HOME, "Aa1", "a1 is not free: a cone lies there"),
        (CROWDED_HOME, "Ae1", "e1 is not free: an ant stands there"),
        (ORDERS, "-", "Your ant must step to a square beside d4"),
        (ORDERS, "d4", "Your ant must step to a square beside d4"),
        (ORDERS, "d6,Ca1", "An ant steps one square, and d6 is not beside d4"),
        (ORDERS, "d5", "The cone on d5 blocks the way"),
        (ORDERS, "e5,Gd4", "You cannot aim at d4, where your own ant stands"),
        (ORDERS, "e5,Wd5", "Only a magnifying glass may be aimed at the cone on d5"),
        (ORDERS, "rock", "There is no duel now: give your order for this round"),
        (ORDERS, "Pe3", "There is no ant to push now: give your order for this round"),
        (ORDERS, "Aa1", "You already have an ant: give your order for this round"),
        (UNARMED, "e5,Ca1", "You have no cones left"),
        (UNARMED, "e5,Wa1", "You have no water left"),
        (UNARMED, "e5,Ga1", "You have no magnifying glasses left"),
        (WALLED_IN, "b2", "Your ant is walled in by cones: write - in place of a step"),
        (WALLED_IN, "-,Ga1", "You cannot aim at a1, where your own ant stands"),
        (NO_ANT, "b2", "You have no ant this round: write - in place of a step"),
        (NO_ANT, "Aa1", "Your home had no free square, so you go without an ant this round"),
        (DUEL, "d5", "You are in a duel: throw rock, paper or scissors"),
        (PUSH, "e3", "First pick where Blue's ant goes, as in Pc3"),
        (PUSH, "Pd6", "Blue's ant must go to a square beside d4"),
        (PUSH, "Pe5", "e5 is not free: a cone lies there"),
    ],
)
def test_an_illegal_move_says_why(at, move, reason):
    with pytest.raises(IllegalMove) as refusal:
        at.check(1, move)
    assert str(refusal.value.reason) == reason
