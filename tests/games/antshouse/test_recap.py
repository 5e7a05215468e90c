"""A round at a glance: a sentence for each ant, and a drawing of all that happened."""

import json
import re
from random import Random

import pytest

from games import Event, Match, Position
from games.recaps import each_recap, last_recap
from games.records import follow
from games.scene import Piece
from tests.games.antshouse.helpers import ANTSHOUSE, position
from tests.games.antshouse.test_story import brawl

FOUR = position({"d3": "1A", "e6": "2A", "c4": "3A", "f5": "4A"}, seats=4)
BUSY = "1:d4,Wf4 2:e5,Gg6 3:d4,Cg2 4:f6,Gg2 1:rock 3:rock 1:rock 3:scissors 1:Pc3"
FAR = {"h6": "2A"}
WALLS = {"a2": "2C", "b1": "2C", "b2": "2C"}


def sentences(start, moves):
    return [str(event.phrase) for event in last_recap(follow(start, moves).turns).events]


def test_a_round_of_several_turns_is_one_sentence_for_each_ant():
    assert sentences(FOUR, BUSY) == [
        "Red wins the duel for a square",
        "Blue is washed back by Red's water, and misses with a glass",
        "Green is pushed back by Red, and drops a cone",
        "Yellow steps sideways, and burns a cone",
    ]


def test_it_is_drawn_whole():
    recap = last_recap(follow(FOUR, BUSY).turns)
    red, blue, green, yellow = (event.sketch for event in recap.events)
    assert str(recap.title) == "Round 1"
    assert blue.paths == (("e6", "e5"), ("e5", "d6"))
    assert green.paths == (("c4", "d4"), ("d4", "c3"))
    assert green.travellers() == (Piece("ant", 3),) * 2
    assert red.tokens == (("f4", Piece("water", 1)),)
    assert {("d4", "clash"), ("e5", "splash")} < set(red.marks)
    assert (yellow.marks, yellow.tokens) == ((("g2", "taken"),), (("g2", Piece("glass", 4)),))


def test_an_open_duel_says_how_it_stands():
    assert sentences(FOUR, BUSY.partition(" 1:rock 3:scissors")[0])[::2] == [
        "Red runs into Green, and aims water",
        "Green runs into Red, and aims a cone",
        "The throws are the same, so the duel goes on",
    ]


@pytest.mark.parametrize(
    ("pieces", "moves", "sentence"),
    [
        ({"d4": "1A"}, "1:e5 2:h5", "Red steps forward"),
        ({"d4": "1A*"}, "1:e5 2:h5", "Red steps back"),
        ({"d4": "1A"}, "1:d5,Wc4 2:h5", "Red is washed forward by their own water"),
        ({"d4": "1A"}, "1:d5 2:h5,Wd5 2:Pe5", "Red is washed aside by Blue's water"),
        ({"d4": "1A"}, "1:d5,Gd5 2:h5", "Red loses an ant to their own glass"),
        ({"d4": "1A*"}, "1:d3 2:h5,Gd3", "Red loses a laden ant to Blue's glass"),
        (
            {"d4": "1A"},
            "1:d5 2:h5,Gd5 1:Ab1",
            "Red loses an ant to Blue's glass, then starts again from home",
        ),
        ({"a1": "1A"} | WALLS, "1:- 2:h5", "Red starves behind a wall of cones"),
        ({"d7": "1A"}, "1:d8,Wa1 2:h5", "Red picks up the load at the goal, and misses with water"),
        ({"d2": "1A*"}, "1:d1 2:h5", "Red brings the load home"),
        (
            {"g4": "1A"},
            "1:g5 2:g5 1:rock 2:paper 2:Pf5",
            "Red is pushed aside by Blue",
        ),
        (
            {"g4": "1A"},
            "1:g5 2:g5,Wf4 1:rock 2:paper 2:Pf5",
            "Red is pushed by Blue, then washed away by Blue's water",
        ),
    ],
)
def test_each_fate_has_its_sentence(pieces, moves, sentence):
    assert sentences(position(pieces | FAR), moves)[0] == sentence


def test_a_step_along_an_edge_is_forward_towards_a_corner():
    start = Position.start(ANTSHOUSE, start="corners")
    assert sentences(start, "1:a2 2:g7") == ["Red steps forward", "Blue steps forward"]


def test_open_weapons_begin_a_round_and_every_water_shows_its_reach():
    start = Position.start(ANTSHOUSE, 3, weapons="open")
    moves = "1:Ad1 2:Ad8 3:Aa4 1:d2 2:d7 3:b4 1:Wh1 2:Wa8"
    assert sentences(start, moves) == ["Red aims water", "Blue aims water"]
    reach = follow(start, moves).position.scene().reach()
    assert sorted(reach) == ["a7", "a8", "b7", "b8", "g1", "g2", "h1", "h2"]


def test_a_round_whose_beginning_is_lost_is_left_as_its_events():
    (last,) = follow(FOUR, BUSY).turns[-1:]
    assert last_recap([last]) == (last.events, None)


@pytest.mark.parametrize("weapons", ["sealed", "open"])
@pytest.mark.parametrize("start", ["sides", "corners"])
def test_every_round_is_drawn_to_where_the_ants_stand_and_told_without_squares(start, weapons):
    rng, kinds = Random(start + weapons), set()
    for _ in range(4):
        first = Position.start(ANTSHOUSE, 4, start=start, weapons=weapons)
        match, turns = Match(first), []
        while match.waiting and match.position.round < 14:
            seat = match.waiting[0]
            leaves = rng.random() < 0.01
            move = brawl(match.position, seat, rng)
            match, made = match.leave([seat]) if leaves else match.submit(seat, move)
            turns += made
        stored = json.loads(json.dumps([[event.dump() for event in t.events] for t in turns]))
        loaded = (tuple(map(Event.load, events)) for events in stored)
        for ply, recap in enumerate(each_recap(first, loaded), 1):
            assert recap.title
            assert recap == last_recap(turns[:ply])
            briefly = [ANTSHOUSE.in_brief(event) for event in turns[ply - 1].events]
            kinds |= {event.kind for event in briefly}
            told = (str(event.phrase) for event in (*recap.events, *briefly))
            assert not re.search(r"\b[a-h][1-8]\b", " ".join(told))
            assert not any(re.search(r"(\w+)'s .* \1's ant", str(e.phrase)) for e in briefly)
            piles = turns[ply - 1].position.scene().piles
            for sketch in (event.sketch for event in recap.events if event.sketch.paths):
                end, ant = sketch.paths[-1][-1], sketch.travellers()[-1]
                there = piles[end].pieces if end in piles else ()
                assert (end, ant) in sketch.tokens or ant[:2] in [piece[:2] for piece in there]
    assert kinds >= {"push", "water", "glass", "cone", "miss", "ant", "hit"}
