"""Positions as text, and in a record's `Position` tag."""

from urllib.parse import quote

import pytest

from games import BadSetup, Position, game
from games.records import RecordError, read_one, write
from tests.games.playouts import playout


@pytest.mark.parametrize("key", ["ambush", "quicksand"])
def test_every_position_that_play_reaches_is_accepted_as_itself(key):
    start = Position.start(game(key))
    played = [turn.position for seed in range(40) for turn in playout(start, seed, 400)]
    assert any(position.outcome for position in played)
    for position in (start, *played):
        text = position.as_text()
        assert quote(text) == text
        assert Position.from_text(game(key), text) == position
        assert position.is_usual_start == (position is start)


def test_what_is_left_unsaid_follows_from_the_rest():
    ambush = Position.from_text(game("ambush"), " 1MSA1.2sb2_WON1–S_paid2-M_paid1-s_locked-ne")
    assert ambush.as_text() == "1MSa1.2Sb2_won1-S_paid1-S_paid2-M_locked-NE"
    assert (ambush.awaited, ambush.as_json()["reserves"]) == ((1,), [[3, 4, 5], [3, 4, 5]])
    sand = Position.from_text(game("quicksand"), "1La1.2Sb2_won1-MM_mover-2")
    assert (sand.awaited, sand.scores) == ((2,), (4, 0))
    assert sand.as_json()["reserves"] == [[5, 5, 4], [4, 3, 5]]


@pytest.mark.parametrize(
    ("key", "text", "reason"),
    [
        ("antshouse", "empty", "Antshouse can begin only at its usual start"),
        ("ambush", "", "A position is written like"),
        ("ambush", "8/8/8/8 w - -", "A position is written like"),
        ("ambush", "1Sg7", "no square g7"),
        ("ambush", "1Sa1.2Sa1", "a1 is named twice"),
        ("ambush", "1Sa1_mover-2", "“mover-2” has no meaning"),
        ("ambush", "1Sa1_won1-S_won1-M", "“won1-m” has no meaning"),
        ("ambush", "1SSSa1_won2-SS_paid1-S", "Red has only five smalls, but this position uses 6"),
        ("ambush", "2Sa1", "or one more, not 0 to 1"),
        ("ambush", "1Ma1", "Red has used more mediums than smalls"),
        ("ambush", "1SSa1.2LSa2", "Blue has used more larges than mediums"),
        ("ambush", "1SMa1.2Sb2", "Red cannot have stacked pyramids in this order"),
        ("ambush", "1Sa1_won1-S", "It takes two pyramids to capture"),
        ("ambush", "empty_locked-NE", "before the first move"),
        ("ambush", "1Sa1_locked-NE", "Red moved last and has paid no pyramid"),
        ("ambush", "empty_paid1-S", "must be locked"),
        ("quicksand", "1SMa1", "do not stack"),
        ("quicksand", "1La1.2Lb1_won1-LLLLL", "Blue has only five larges"),
        ("quicksand", "empty_mover-2", "Red moves first"),
        ("quicksand", "1Sa1", "Blue has just placed or jumped"),
        ("quicksand", "1Sa1.1Sa2_mover-2", "only one move"),
        ("quicksand", "1Sa1.2Sb1_won1-LLLLL", "would have ended earlier"),
        ("quicksand", "1Sa1.2Sb1_quiet-101", "“quiet-101” has no meaning"),
    ],
)
def test_a_refusal_says_why(key, text, reason):
    with pytest.raises(BadSetup, match=reason):
        Position.from_text(game(key), text)


def rewritten(record, start):
    return write(record.position, [turn.moves for turn in record.turns], record.tags, start=start)


def test_a_record_begins_at_its_position_and_names_it_once():
    record = read_one('[Game "ambush"] [POSITION "1sa1"] Sb2 Sc3')
    text = '[Game "ambush"]\n[Position "1Sa1"]\n[Result "*"]\n\n1... Sb2\n2. Sc3\n'
    assert rewritten(record, record.start) == text
    assert read_one(rewritten(record, None)).turns == record.turns
    assert "1sa1" not in rewritten(record, Position.start(game("ambush")))


@pytest.mark.parametrize("key", ["ambush", "antshouse"])
def test_a_tag_of_another_form_is_ignored_and_kept(key):
    record = read_one(f'[Game "{key}"] [Position "2nd board"]')
    assert record.start.is_usual_start
    assert str(*record.warnings).startswith("The Position tag is ignored")
    assert rewritten(record, record.start).count('[Position "2nd board"]') == 1


def test_a_record_from_an_impossible_position_is_refused():
    with pytest.raises(RecordError, match=r"line 2.*more mediums than smalls"):
        read_one('[Game "ambush"]\n[Position "1Ma1"] Sb2')
