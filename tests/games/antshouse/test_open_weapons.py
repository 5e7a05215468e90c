"""Weapons set down in view of all, while the steps are fixed and secret."""

import json
from dataclasses import replace

import pytest

from games import IllegalMove, Match, Position, UnreadableMove
from games.antshouse.bot import AntshouseBot
from games.bots.duel import duel, player, polls
from games.records import follow, read_one, write
from tests.games.antshouse.helpers import ANTSHOUSE, board, lines, reserves

FIXED = "1:b2 2:g7 3:b7"


def play(moves, seats=3, arsenals=None):
    start = Position.start(ANTSHOUSE, seats, start="corners", weapons="open")
    if arsenals:
        start = replace(start, state=start.state._replace(arsenals=arsenals))
    return follow(start, moves)


def moves_of(record):
    return [turn.moves for turn in record.turns]


def export(record, fixed=()):
    return write(record.position, moves_of(record), {}, fixed).partition("\n\n")[2]


def aimed(record):
    return record.position.as_json()["aimed"]


def test_the_turns_of_a_round():
    record = play(f"{FIXED} 1:Gg7 2:pass 3:Cd4")
    assert moves_of(record) == [
        (),
        ("1:Gg7",),
        ("2:pass",),
        ("1:b2", "2:g7", "3:b7", "1:Gg7", "2:pass", "3:Cd4"),
    ]
    assert record.made == [("1:b2", "2:g7", "3:b7"), ("1:Gg7",), ("2:pass",), ("3:Cd4",)]
    assert "Red's glass kills Blue's ant on g7" in lines(record)
    assert record.sealed == ()


@pytest.mark.parametrize("since", ["", "1:Gg7", "1:Gg7 2:pass", "1:Gg7 1:leave", "3:leave 1:Wd4"])
def test_twin_games_differ_only_in_what_the_match_keeps(since):
    one, other = play(f"{FIXED} {since}"), play(f"1:a2 2:h7 3:a7 {since}")
    assert one.turns == other.turns
    assert json.dumps(one.position.dump()) == json.dumps(other.position.dump())
    assert export(one) == export(other) == ""
    assert (one.match.fixed_move(2), other.match.fixed_move(2)) == ("g7", "h7")


def test_a_fixed_step_cannot_be_taken_back_but_a_sealed_one_can():
    assert play("1:b2").match.unseal(1).waiting == (1, 2, 3)
    match = play(FIXED).match
    assert match.unseal(1) == match
    assert (match.waiting, match.pending) == ((1,), ())
    assert match.position.fixed_menu(2).trace("g7")


def test_a_game_stored_in_mid_round_goes_on():
    match = play(f"{FIXED} 1:Gg7").match
    stored = json.loads(json.dumps(match.position.dump()))
    resumed = follow(Match(Position.load(ANTSHOUSE, stored), match.sealed), "2:pass 3:pass")
    assert resumed.turns[-1] == play(f"{FIXED} 1:Gg7 2:pass 3:pass").turns[-1]


def test_a_seat_with_an_empty_stock_is_not_asked():
    assert play(FIXED, arsenals=((0, 0, 0), (0, 1, 0), (0, 0, 0))).match.waiting == (2,)
    unarmed = play(FIXED, arsenals=((0, 0, 0),) * 3)
    assert moves_of(unarmed) == [("1:b2", "2:g7", "3:b7")]
    assert board(unarmed) == {"b2": "1A", "b7": "3A", "g7": "2A"}


def test_a_leavers_weapon_goes_and_frees_its_square_and_its_step_is_void():
    record = play(f"{FIXED} 1:Gg7 1:leave")
    assert record.turns[-1].stays_open
    assert (aimed(record), record.match.waiting) == ({}, (2,))
    assert record.position.fixed_menu(1) is None
    record = play(f"{FIXED} 1:Gg7 1:leave 2:Cg7 3:pass")
    assert board(record) == {"b7": "3A", "g7": "2A 2C"}
    assert export(record) == "1:b2 2:g7 3:b7 1:Gg7 1:leave 2:Cg7 3:pass\n"


def test_when_the_seat_that_is_asked_leaves_the_next_is_asked():
    record = play(f"{FIXED} 1:leave")
    assert (record.match.waiting, record.turns[-1].stays_open) == ((2,), False)


@pytest.mark.parametrize("last", ["1:pass 2:Cd4 3:leave", "3:leave 1:pass 2:Cd4"])
def test_a_leaver_who_was_last_to_be_asked_is_not_waited_for(last):
    record = play(f"{FIXED} {last}")
    assert board(record) == {"b2": "1A", "d4": "2C", "g7": "2A"}
    assert export(record) == f"{FIXED} {last}\n"


def test_a_step_that_was_sealed_but_never_fixed_leaves_with_its_seat():
    record = play("3:b7 1:b2 3:leave 2:g7 1:pass 2:pass")
    assert export(record) == "3:leave\n1:b2 2:g7 1:pass 2:pass\n"


@pytest.mark.parametrize("ending", ["draw", "abort", "1,3:leave", "1,2,3:leave"])
def test_an_ending_in_mid_round_shows_the_steps_and_moves_nothing(ending):
    record = play(f"{FIXED} 1:Gg7 {ending}")
    assert board(record) == {"a1": "1A", "a8": "3A", "h8": "2A"}
    assert (aimed(record), reserves(record, 1), record.sealed) == ({"g7": "1G"}, [5, 4, 4], ())
    assert export(record) == f"{FIXED} 1:Gg7 {ending}\n"
    assert record.turns[-2].position.repeat(record.turns[-1].moves) == record.turns[-1]


def test_an_export_stops_before_the_fixed_steps_unless_it_is_given_them():
    first = f"{FIXED} 1:pass 2:pass 3:pass\n"
    record = play(f"{first} 1:c3 2:f6 3:c6 2:Cd4 1:leave")
    assert export(record) == first
    whole = write(record.position, moves_of(record), {}, record.match.fixed)
    assert read_one(whole).match == record.match


def test_an_earlier_moment_gets_its_fixed_steps_back():
    moves = f"{FIXED} 1:Gg7 2:pass 3:pass 1:c3 2:g7 3:c6 2:pass"
    record = play(moves)
    for ply in range(len(record.turns) + 1):
        so_far = " ".join(move for made in record.made[:ply] for move in made)
        assert record.until(ply).match == play(so_far).match


@pytest.mark.parametrize(
    "moves",
    [
        ["2:pass"],
        ["1:b2", "2:g7", "2:pass"],
        ["1:b2", "2:g7", "1:pass", "2:pass"],
        ["1:h1", "2:g7", "1:Gg7", "2:pass"],
        ["1:b2", "1:b2", "1:Gg7", "2:pass"],
        [],
    ],
)
def test_a_showing_that_does_not_fit_the_round_is_refused(moves):
    with pytest.raises(IllegalMove):
        play("1:b2 2:g7 1:Gg7", seats=2).position.repeat(moves)


@pytest.mark.parametrize(
    ("moves", "move", "reason"),
    [
        ("", "b2,Cd4", "Seal your step alone"),
        ("", "pass", "Seal your step alone"),
        ("", "c3", "An ant steps one square"),
        (FIXED, "b2", "Your step is fixed"),
        (FIXED, "-,Cd4", "Your step is fixed"),
        (FIXED, "Ga1", "where your own ant stands"),
        (f"{FIXED} 1:Cd4", "Gd4", "Another weapon was set down on d4"),
    ],
)
def test_a_refusal_says_why(moves, move, reason):
    match = play(moves).match
    with pytest.raises(IllegalMove, match=reason):
        match.submit(match.waiting[0], move)


def test_an_unreadable_move_is_told_this_variants_notation():
    with pytest.raises(UnreadableMove, match="a weapon as We5 or pass"):
        play(FIXED).match.submit(1, "water")


def test_the_moves_in_words():
    position = play("").position
    assert [str(position.in_words(move)) for move in ("1:We5", "pass")] == [
        "Aim water at e5",
        "No weapon",
    ]


def test_a_bot_in_a_duel_is_reminded_of_its_own_step(monkeypatch):
    reminders = []

    def onward(self, state, seat, level, rng, time_up, fixed):
        if fixed:
            reminders.append((seat, fixed))
            return "pass"
        return (
            f"{'abcdefgh'[state.round]}{state.round + 1}"
            if seat == 1
            else f"h{6 + state.round % 2}"
        )

    monkeypatch.setattr(AntshouseBot, "choose", onward)
    start = Position.start(ANTSHOUSE, start="corners", route="one-way", weapons="open")
    bot = player(ANTSHOUSE, "easy", polls(1))
    assert list(duel(start, (bot, bot), 1)) == [0]
    assert reminders[:4] == [(1, "b2"), (2, "h7"), (2, "h6"), (1, "c3")]
