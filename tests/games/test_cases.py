"""Worked cases, one JSON object a line in `cases/`.

record       a game record
expect       the position after it, without `legal`
legal_count  how many legal moves there are then, all seats together
refused      moves that must be refused as the next one
counts       `legal_count` before each move of the record, to find where two referees part

Names that begin with "sheet" are the designers' published examples, rebuilt from their captions.
"""

import json
from pathlib import Path

import pytest

from games import Match, Position, game
from games.records import RecordError, follow, read_one

CASES = {
    f"{path.stem}: {case['name']}": case
    for path in sorted((Path(__file__).parent / "cases").glob("*.jsonl"))
    for case in map(json.loads, path.read_text(encoding="utf-8").splitlines())
}


def cases_with(field):
    names = [name for name, case in CASES.items() if field in case]
    return pytest.mark.parametrize("case", [CASES[name] for name in names], ids=names)


def legal_count(match):
    legal = match.position.as_json(legal_for=match.waiting)["legal"]
    return sum(len(set(moves)) for moves in legal.values())


@cases_with("expect")
def test_the_record_leads_to_the_position(case):
    match = read_one(case["record"]).match
    position = match.position.as_json()
    assert bool(position.pop("reason", None)) == position["over"]
    assert position == case["expect"]
    assert legal_count(match) == case["legal_count"]


@cases_with("refused")
def test_the_next_move_is_refused(case):
    line = case["record"].count("\n") + 2
    for move in case["refused"]:
        with pytest.raises(RecordError) as refusal:
            read_one(f"{case['record']}\n{move}")
        assert str(refusal.value).startswith(f"Game 1, line {line}, at “{move}”: ")


@cases_with("counts")
def test_the_number_of_legal_moves_before_each_move(case):
    match = Match(read_one(case["record"]).start)
    counts = []
    for move in case["record"].rpartition("]")[2].split():
        counts.append(legal_count(match))
        match = follow(match, move).match
    assert counts == case["counts"]


@pytest.mark.parametrize(
    ("key", "first", "second"), [("ambush", 48, 2_232), ("quicksand", 1_296, 1_632_960)]
)
def test_the_number_of_ways_to_open(key, first, second):
    start = Position.start(game(key))
    after = [start.play({1: move}).position for move in start.menu(1).moves()]
    replies = {position: len(list(position.menu(2).moves())) for position in set(after)}
    assert (len(after), sum(replies[position] for position in after)) == (first, second)
