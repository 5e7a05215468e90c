"""What people really save and type is read, and a bad record says where it goes wrong."""

import codecs
import pickle

import pytest

from games import Position, game
from games.records import (
    MAX_BYTES,
    MAX_MOVES,
    Record,
    RecordError,
    contents,
    follow,
    read,
    read_one,
)

PLAIN = """\
[Game "quicksand"]
[Seat1 "Zoé"]

Sa1/NE90 Mb2/NE90
a1-c3/NE180
"""
ANTS = '[Game "antshouse"]\n[Seats "3"]\n1:Ad1 2:Ad8 3:Aa4\n'


def error(data):
    with pytest.raises(RecordError) as raised:
        read_one(data)
    return str(raised.value)


EVERYDAY_FORMS = {
    "as written": PLAIN,
    "lower case": PLAIN.lower().replace("zoé", "Zoé"),
    "upper case": PLAIN.upper().replace("ZOÉ", "Zoé"),
    "CRLF": PLAIN.replace("\n", "\r\n").encode(),
    "CR": PLAIN.replace("\n", "\r"),
    "UTF-8 with a mark": PLAIN.encode("utf-8-sig"),
    "a mark in pasted text": "\ufeff" + PLAIN,
    "UTF-16 LE": codecs.BOM_UTF16_LE + PLAIN.encode("utf-16-le"),
    "UTF-16 BE": codecs.BOM_UTF16_BE + PLAIN.encode("utf-16-be"),
    "Windows-1252": PLAIN.replace(' "', " “").replace('"', "”").replace("-", "–").encode("cp1252"),
    "blank lines": PLAIN.replace("\n", "\n\n \t\n"),
    "indented": PLAIN.replace("\n", "\n\t  "),
    "one line": PLAIN.replace("\n", " "),
    "no last line end": PLAIN.rstrip(),
    "no-break spaces": PLAIN.replace(" ", "\xa0"),
    "invisible spaces": PLAIN.replace("90 ", "90\u200b "),
    "titles": '[Game night] {round 1\nZoé "v" Bob, 1. Sa1\n\n' + PLAIN,
    "curly quotes": PLAIN.replace(' "', " “").replace('"', "”"),
    "Polish quotes": PLAIN.replace(' "', " „").replace('"', "”"),
    "French quotes": PLAIN.replace(' "', " «\xa0").replace('"', "\xa0»"),
    "degrees": PLAIN.replace("0", "0°"),
    "numbers": PLAIN.replace("Sa1", "1. Sa1").replace("Mb2", "1... Mb2").replace("a1-", "2.a1-"),
    "seats": PLAIN.replace("Sa1", "1:Sa1").replace("Mb2", "2: Mb2"),
    "comments": PLAIN.replace("90 ", '90{good,\n[Game "ambush"] is better}'),
    "comments after tags": PLAIN.replace("]", "] {:-{}"),
    "marks": PLAIN.replace("90 ", "90!? ").replace("90\n", "90??\n").replace("180", "180+‼ *"),
    "marks apart": PLAIN.replace("90 ", "90 ! $14 +- ").replace("90\n", "90$2 = ±\n"),
    "commas": PLAIN.replace("90", "90,").replace("180", "180."),
    "semicolons": PLAIN.replace("90 ", "90 ; ").replace("90\n", "90;\n"),
    "remarks": PLAIN.replace("90\n", "90 ; risky, as a1-c3 follows :(\n"),
    "other lines": PLAIN.replace("90 ", "90(1. Lf6/SW90 {or :)} (see game 2) Sb2/NE90?) "),
    "numbers with parentheses": PLAIN.replace("Sa1", "1) Sa1").replace("a1-", "2)a1-"),
    "quoted in a mail": "> " + PLAIN.replace("\n", "\n> "),
    "fenced in a chat": f"```pgn\n{PLAIN}```",
    "unknown tags": '[Event "Cup"]\n[Route "scenic"]\n' + PLAIN,
    **{f"dash {ord(dash):x}": PLAIN.replace("-", dash) for dash in "‐‑‒–—―−﹘﹣－"},
}


@pytest.mark.parametrize("data", EVERYDAY_FORMS.values(), ids=EVERYDAY_FORMS)
def test_an_everyday_form(data):
    record = read_one(data)
    moves = [move for turn in record.turns for move in turn.moves]
    assert moves == ["1:Sa1/NE90", "2:Mb2/NE90", "1:a1-c3/NE180"]
    assert record.position.scores == (2, 0)
    assert record.tags["Seat1"] == "Zoé"


@pytest.mark.parametrize(
    ("written", "value"),
    [
        (r'"a \"b\" \\"', 'a "b" \\'),
        (r'"C:\new\u0041"', r"C:\new\u0041"),
        ('"“Ant”] {x}"', "“Ant”] {x}"),
        ("“Ann “Ant” Lee”", "Ann “Ant” Lee"),
        ('"Ann "Ant" Lee"', 'Ann "Ant" Lee'),
        ('"a\x00b\ud800"', "a\ufffdb\ufffd"),
        ('""', ""),
    ],
    ids=ascii,
)
def test_the_value_of_a_tag(written, value):
    assert read_one(f'[Game "ambush"]\n[Seat1 {written}]').tags["Seat1"] == value


def test_options_have_defaults_and_take_any_case_or_dash():
    assert read_one('[Game "antshouse"]').start == Position.start(game("antshouse"))
    chosen = read_one('[route "One–Way"]\n[SEATS " 4"]\n[Game "Antshouse"]\n[Start "corners"]')
    assert chosen.start == Position.start(game("antshouse"), 4, route="one-way", start="corners")


def test_sealed_moves_may_stand_in_any_order_and_may_end_a_record():
    assert read_one(ANTS + "3:b4 1:d2 2:d7") == read_one(ANTS + "1:d2 2:d7 3:b4")
    record = read_one(ANTS + "3:B4,we5")
    assert (record.sealed, record.match.waiting) == (((3, "b4,We5"),), (1, 2))
    assert record.position == read_one(ANTS).position


def test_a_leaver_completes_the_turn_for_those_who_have_sealed():
    record = read_one(ANTS + "1:d2 3:b4 2:LEAVE")
    assert [turn.moves for turn in record.turns[-2:]] == [("2:leave",), ("1:d2", "3:b4")]


@pytest.mark.parametrize(
    ("ending", "reason", "winners", "result"),
    [
        ("1:leave", "left", (2,), "2"),
        ("leave", "left", (1,), "1"),
        ("2,1:leave", "deserted", (), "draw"),
        ("Draw", "agreed", (), "Draw"),
        ("abort", "aborted", (), "aborted"),
        ("abort", "aborted", (), "*"),
    ],
)
def test_an_ending_off_the_board(ending, reason, winners, result):
    outcome = read_one(f'[Game "ambush"]\n[Result "{result}"]\nSa1 {ending}').position.outcome
    assert (outcome.reason, outcome.winners) == (reason, winners)


def test_a_result_does_not_end_a_game_that_the_moves_leave_open():
    record = read_one('[Game "ambush"]\n[Result "2"]\nSa1')
    assert record.position.outcome is None
    assert "gives the result “2”, but its moves stop" in str(*record.warnings)


@pytest.mark.parametrize(
    ("ending", "warnings"),
    [("*", 0), ("2:leave 1-0", 0), ("1:leave 0–1", 0), ("draw ½-½", 0), ("1/2-1/2", 1), ("1-0", 1)],
)
def test_a_result_may_follow_the_moves_as_in_chess(ending, warnings):
    first, second = read(f'[Game "ambush"] Sa1! Sb1?? {ending}\n' * 2)
    assert first == second
    assert first.position.as_json()["board"] == {"a1": "1S", "b1": "2S"}
    assert len(first.warnings) == warnings


def test_a_semicolon_swallows_no_move():
    record = read_one('[Game "ambush"] Sa1; {fine} S/NE90; 2. Sc1; draw; draw was fair')
    assert (len(record.turns), record.position.outcome.reason) == (4, "agreed")


def test_marks_leave_a_yield_a_weapon_and_a_missing_step_whole():
    assert "1:d2,We5" in read_one(ANTS + "1:d2,We5!, 2:d7?, 3:b4.").turns[-1].moves
    assert "Your ant must step" in error(ANTS + "1:-!")
    assert "You can yield only" in error('[Game "ambush"] S/NE90~!')


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[Game "ambush"]\nSa1\n{a\nb} 1:Sb1', "line 4, at “1:Sb1”: It is not Red's turn"),
        ('Title\r\n[Game "ambush"]\r\nSa1 what', "line 3, at “what”: Write a move like Mb3"),
        ('[Game "ambush"]\ndraw Sa1', "line 2, at “Sa1”: The game is over"),
        ('[Game "ambush"]\n9:Sa1', "line 2, at “9:Sa1”: This game has no seat 9"),
        ('[Game "ambush"]\n0:leave', "line 2, at “0:leave”: This game has no seat 0"),
        ('[Game "ambush"]\n1,2:Sa1', "line 2, at “1,2:Sa1”: A move belongs to one seat"),
        ('[Game "ambush"]\nSa1 {oh\nSb1', "line 2, at “{oh”: This comment has no closing brace"),
        ('[Game "ambush"]\n[Seat1 "A]', 'line 2, at “[Seat1 "A]”: A tag takes one line'),
        ('[Game "ambush"]\nSa1 (Sb1\nSc1', "line 2, at “(”: This parenthesis is never closed"),
        ('[Game "ambush"]\nSa1) Sb1', "line 2, at “)”: No parenthesis is open here"),
        ('[Game "ambush"]\nSa1 1-0 Sb1', "line 2, at “1-0”: A result must come after the last"),
        ('[Game "ambush"]\n1:leave 1-0', "line 2, at “1-0”: The moves lead to another result: 2"),
        ('[Game "chess"]', 'line 1, at “[Game "chess"]”: There is no game “chess”'),
        ('[Seat1 "A"]\nSa1', 'line 1, at “[Seat1 "A"]”: This game has no Game tag'),
        ('[Game "antshouse"]\n[Seats "two"]', 'line 2, at “[Seats "two"]”: The number of seats'),
        ('[Game "antshouse"]\n[Route "up"]', 'line 2, at “[Route "up"]”: “route” must be one of'),
        ('[Game "antshouse"]\nAd1', "line 2, at “Ad1”: In this game a move begins with its seat"),
        (ANTS + "1:d2 1:e2", "line 4, at “1:e2”: Red has already sealed"),
        ('[Game "ambush"]\n[Result "1-0"]', 'line 2, at “[Result "1-0"]”: A result is *, draw'),
        (
            '[Game "ambush"]\n[Result "1"]\n1:leave',
            'line 2, at “[Result "1"]”: The moves lead to another result: 2',
        ),
    ],
)
def test_an_error_names_the_game_the_line_the_move_and_the_reason(text, message):
    assert error(text).startswith(f"Game 1, {message}")


@pytest.mark.parametrize("text", ["", b"", "Sa1 Sb2", b"\xff"])
def test_a_text_with_no_game(text):
    (found,) = read(text)
    assert str(found).startswith("No game was found")


@pytest.mark.parametrize(
    "template", ['[Game "{}"]', '[Game "ambush"] {}', '[Game "antshouse"][Route "{}"]', '[A "{}']
)
@pytest.mark.parametrize(
    "junk", ["x" * 5000, "S\x1ba1\u202e\x07\ud800", "9" * 5000 + ":Sa1"], ids=len
)
def test_quoted_input_is_clipped_and_printable(template, junk):
    message = error(template.format(junk))
    assert message.isprintable()
    assert len(message) < 250


@pytest.mark.parametrize(
    "bad", ["La1 Sb1", "Sa1 {never closed", "Sa1 (Sb1", '[Seat1 "unclosed]\nSa1']
)
def test_a_bad_game_does_not_hide_the_others(bad):
    text = f'[Game "ambush"]\n[Game "ambush"]\n{bad}\n[Event "x"]\n[Game "ambush"]\nSf6 {{fine}}'
    first, second, third = read(text)
    assert first.turns == ()
    assert str(second).startswith("Game 2, line 3, ")
    assert third.position.as_json()["board"] == {"f6": "1S"}
    assert dict(third.tags) == {"Event": "x", "Game": "ambush"}


def test_games_are_listed_without_being_refereed():
    bad, good = contents('[game "chess"]\ne4\n' + PLAIN)
    assert [(each.number, each.tags["Game"]) for each in (bad, good)] == [
        (1, "chess"),
        (2, "quicksand"),
    ]
    assert good.referee() == read_one(PLAIN)
    with pytest.raises(RecordError, match="no game “chess”"):
        bad.referee()


@pytest.mark.parametrize("name", ["Zoé", "Œuvre", "«Al»", "שרה"])
@pytest.mark.parametrize("moves", ["Sa1 " + "! " * 3000, "Sa1 {coding: cp1252}"], ids=len)
def test_utf_8_is_read_as_such_whatever_it_looks_like(name, moves):
    text = f'{name}\n[Game "ambush"] [Seat1 "{name}"] {moves}'
    assert read_one(text.encode()).tags["Seat1"] == name


NOT_TEXT = {
    "UTF-16 with no mark": PLAIN.encode("utf-16-le"),
    "UTF-16 cut short": PLAIN.encode("utf-16")[:-1],
    "UTF-32": PLAIN.encode("utf-32"),
    "a byte that Windows-1252 lacks": PLAIN.encode("cp1252") + b"\x81",
    "a picture": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
}


@pytest.mark.parametrize("data", NOT_TEXT.values(), ids=NOT_TEXT)
def test_bytes_in_no_listed_encoding_are_refused_as_such(data):
    assert error(data) == "This is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8"


def test_files_with_marks_can_be_joined():
    assert list(read(PLAIN.encode("utf-8-sig") * 3)) == [read_one(PLAIN)] * 3


def test_read_one_does_not_drop_a_second_game_in_silence():
    assert error(PLAIN * 2).startswith("Game 2, line 6, ")


def test_the_size_limit_counts_bytes_and_can_be_raised():
    full = PLAIN + " " * (MAX_BYTES - len(PLAIN.encode()))
    assert isinstance(read_one(full), Record)
    assert error(full + " ") == "The record is larger than the limit of 1000 kB"
    assert list(read(full + " ", max_bytes=MAX_BYTES + 1)) == [read_one(PLAIN)]


def test_too_long_a_game_is_refused_before_any_move_is_tried():
    first, second = read('[Game "ambush"]\n' + "junk " * (2 * MAX_MOVES) + PLAIN)
    assert str(first).endswith("The number of moves in a game is limited to 10000")
    assert second == read_one(PLAIN)
    assert error(PLAIN[:19] + '[A "b"]\n' * 1000).endswith("tags in a game is limited to 1000")


def test_a_flood_of_marks_hides_no_other_game():
    first, second = read('[Game "ambush"]\n' + "! " * 60_000 + "\n" + PLAIN)
    assert str(first).endswith("parentheses in a game is limited to 50000")
    assert second == read_one(PLAIN)


def test_follow_reads_bare_moves_from_any_position():
    start = read_one(PLAIN).turns[0].position
    record = follow(start, "mb2/ne90 {next} 2. a1–c3/NE180")
    assert (record.start, record.position) == (start, read_one(PLAIN).position)
    assert follow(start, "").position == start
    with pytest.raises(RecordError, match="Only moves can stand here"):
        follow(start, PLAIN)


def test_a_record_is_a_value():
    record = read_one(PLAIN)
    assert {record} == {read_one(PLAIN.encode())}
    with pytest.raises(TypeError):
        record.tags["Seat1"] = "Eve"


def test_an_error_can_cross_to_another_process():
    (found,) = read('[Game "chess"]')
    assert pickle.loads(pickle.dumps(found)).reason == found.reason
