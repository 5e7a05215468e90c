import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from games import Position, game
from games.records import read, read_one, write

START = Position.start(game("ambush"))


def rewritten(text, **tags):
    record = read_one(text)
    return write(record.position, (turn.moves for turn in record.turns), tags)


def test_alternating_moves_are_numbered_in_pairs():
    assert rewritten('[game "AMBUSH"] sa1 2:sb2 s/ne90° 2:leave', Seat1="Ada") == (
        '[Game "ambush"]\n[Seat1 "Ada"]\n[Result "1"]\n\n1. Sa1 Sb2\n2. S/NE90 2:leave\n'
    )


def test_sealed_moves_take_a_line_a_turn_and_unrevealed_ones_are_left_out():
    assert rewritten('[Game "antshouse"] 1:Ad1 2:Ad8 2:d7 1:d2,Ce5 1:d3') == (
        '[Game "antshouse"]\n[Seats "2"]\n[Route "return"]\n[Start "sides"]\n[Result "*"]\n\n'
        "1:Ad1\n2:Ad8\n1:d2,Ce5 2:d7\n"
    )


@pytest.mark.parametrize(
    ("moves", "result"), [("", "*"), ("abort", "aborted"), ("draw", "draw"), ("1,2:leave", "draw")]
)
def test_the_result_comes_from_the_position(moves, result):
    text = rewritten(f'[Game "ambush"] {moves}', RESULT="2", Game="chess")
    assert dict(read_one(text).tags) == {"Game": "ambush", "Result": result}


def test_a_tag_name_cannot_smuggle_in_text():
    with pytest.raises(ValueError, match="one word"):
        write(START, [], {'A "b"]\n[Game': "x"})


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.text(st.characters(codec="utf-8", min_codepoint=1) | st.sampled_from('"\\[]{}“”\r\nu0a')))
@example('x"]\n[Game "quicksand')
@example("\\u000a \\")
@example(" Łucja 蟻 نملة 🐜\u2028\x85\ufeff ")
def test_any_name_survives_export_and_import(name):
    text = write(START, [], {"Seat1": name, "Seat2": name})
    assert len(text.splitlines()) == 5
    records = list(read((text * 2).encode()))
    assert [(each.tags["Seat1"], each.tags["Seat2"]) for each in records] == [(name, name)] * 2
