"""Comments, marks, drawings and variations are kept, and mean what they do in PGN."""

from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from games import Position, all_games, game
from games.records import (
    MARKS,
    MAX_DEPTH,
    MAX_MOVES,
    Record,
    Shape,
    Step,
    Tree,
    contents,
    follow,
    read,
    read_one,
    write,
    write_tree,
)
from tests.games.playouts import playout, random_move, starts

AMBUSH = '[Game "ambush"]\n'
START = Position.start(game("ambush"))
ANTS = '[Game "antshouse"]\n[Seats "3"]\n1:Ad1 2:Ad8 3:Aa4\n'
OPEN = '[Game "antshouse"]\n[Weapons "open"]\n1:Ad1 2:Ad8\n'
AWKWARD = [*'{}()[];\\\n\r\t "“%é蟻\u2028\x85', "[%cal Ga1b2]", '\n[Game "x"]', "\\u007d", "$1"]


def line(*moves):
    return tuple(Step(tuple(turn.split())) for turn in moves)


def test_an_annotated_game_is_read_and_written():
    text = (
        '[Game "ambush"]\n[Result "*"]\n\n{Before [%csl Rc3]}\n'
        "1. Sa1! {Why [%cal Ga1b2,Bb2c3]} (1. Sa1 Sf6) (1. Sb1?! Sb2 (1... Sc2 2. Sd2)) Sa2\n"
        "2. Sa3 2:leave?? (2... Sa4)\n"
    ).replace("*", "1")
    record = read_one(text)
    inner = Step(("2:Sb2",), variations=(line("2:Sc2", "1:Sd2"),))
    others = (line("1:Sa1", "2:Sf6"), (Step(("1:Sb1",), mark="?!"), inner))
    arrows = (Shape("a1", "b2"), Shape("b2", "c3", "B"))
    resigning = Step(("2:leave",), mark="??", variations=(line("2:Sa4"),))
    steps = (Step(("1:Sa1",), "Why", "!", arrows, others), *line("2:Sa2", "1:Sa3"), resigning)
    assert record.tree == Tree(steps, "Before", (Shape("c3", "c3", "R"),))
    assert record.turns == read_one(AMBUSH + "Sa1 Sa2 Sa3 2:leave").turns
    assert (record.has_notes, record.warnings) == (True, ())
    assert write_tree(record.start, record.tree, record.tags) == text


@pytest.mark.parametrize(
    ("written", "mark", "comment"),
    [
        *((f" ${n}", mark, "") for n, mark in enumerate(("!", "?", "!!", "??", "!?", "?!"), 1)),
        *(("⁈", "?!", ""), ("‼+", "!!", ""), (" ?", "?", ""), ("!!!,", "!!", ""), ("+.", "", "")),
        ("! $1 $2", "!", "?"),
        (" $14 +-", "", "$14 +-"),
        (" ; too soon {or not\n", "", "too soon {or not"),
        ("{ one\ntwo }{}{three}", "", "one\ntwo three"),
        (" {a [%CAL ga1b2, Rb2c3] b [%clk 0:01]}", "", "a b [%clk 0:01]"),
        (" {[%cal Ga1h8] C:\\new\\}", "", "[%cal Ga1h8] C:\\new\\"),
    ],
)
def test_notes_as_people_write_them(written, mark, comment):
    first, second = read_one(f"{AMBUSH}Sa1{written} Sb2").tree.line
    assert (first.mark, first.comment, second) == (mark, comment, Step(("2:Sb2",)))


def test_a_comment_that_opens_a_variation_joins_its_first_move():
    (step,) = read_one(AMBUSH + "Sa1 ({Or} Sb1 {first} 1-0) {main}").tree.line
    assert (step.comment, step.variations) == ("main", ((Step(("1:Sb1",), "Or first 1-0"),),))


@pytest.mark.parametrize(
    ("aside", "reason"),
    [
        ("(see game 2)", "At “see”: Write a move like"),
        ("(Sb1 {fine} (Sc1) Sb1)", "At “Sb1”: "),
        ("()", "It holds no move"),
    ],
)
def test_a_parenthesis_with_no_legal_line_is_a_comment(aside, reason):
    record = read_one(f"{AMBUSH}Sa1 {aside} Sb2")
    assert record.tree.line[0] == Step(("1:Sa1",), aside)
    assert str(*record.warnings).startswith(
        f"Line 2: “{aside}” is kept as a comment, not as a variation. {reason}"
    )


def test_notes_before_any_move_are_a_comment_on_the_start():
    record = read_one('[Game "ambush"] {a} [Seat1 "Ada"] (Sb1) ! Sa1')
    assert record.tree == Tree(line("1:Sa1"), "a (Sb1) !")
    assert "No whole turn stands before it" in str(*record.warnings)


def test_lines_too_deep_are_a_comment():
    record = read_one(AMBUSH + "Sa1 " + "(Sb1 " * 5000 + ")" * 5000)
    (step,) = record.tree.line
    for _ in range(MAX_DEPTH):
        ((step,),) = step.variations
    assert step.comment == "(Sb1 " * (5000 - MAX_DEPTH) + ")" * (5000 - MAX_DEPTH)
    assert "50 deep" in str(*record.warnings)
    assert read_one(write_tree(START, record.tree, {})).tree == record.tree


def test_variations_count_towards_the_limit_and_the_rest_are_comments():
    (short,) = contents(AMBUSH + "Sa1 (Sb1 Sb2 (Sb3)) Sa2")
    assert short.length == 5
    (long,) = contents(AMBUSH + "Sa1 " + "(draw) " * (MAX_MOVES + 9))
    record = long.referee()
    (step,) = record.tree.line
    assert (long.length, len(step.variations)) == (MAX_MOVES, MAX_MOVES - 1)
    assert step.comment == " ".join(["(draw)"] * 10)
    assert "10000 moves in all" in str(record.warnings[0])
    assert str(record.warnings[-1]) == "5 more parentheses are kept as comments"


def test_notes_among_sealed_moves_are_on_their_whole_turn():
    record = read_one(ANTS + "2:d7! {a} (1:e2 2:e7 3:b5) 1:d2? 3:b4 {b} (3:b5)")
    other = line("1:e2 2:e7 3:b5")
    moves = ("1:d2", "2:d7", "3:b4")
    assert record.tree.line[-1] == Step(moves, "a 1:d2? b (3:b5)", "!", (), (other,))
    assert "lacks some players’ moves" in str(*record.warnings)


def test_a_leaver_among_sealed_moves_keeps_its_own_notes():
    for moves in ("1:d2 {step} 2:leave {gone} 3:b4", "1:d2 3:b4 {step} 2:leave {gone}"):
        steps = read_one(ANTS + moves).tree.line[-2:]
        assert steps == (Step(("2:leave",), "gone"), Step(("1:d2", "3:b4"), "step"))


def test_notes_on_an_unfinished_turn_are_kept_on_the_one_before():
    assert read_one(ANTS + "1:d2! {so}").tree.line[-1] == Step(("3:Aa4",), "1:d2! so")


def test_a_line_in_place_of_an_open_weapon_keeps_the_fixed_steps():
    record = read_one(OPEN + "1:d2 2:d7 {fixed} 1:Gd7 (1:pass 2:pass 1:d3 2:d6) 2:pass")
    assert record.tree.line[3].variations == (line("1:pass", "2:pass", "1:d3 2:d6"),)
    assert record.until(3).tree.line[-1] == Step(("1:d2", "2:d7"), "fixed")
    assert follow(record.until(3).match, "1:pass 2:pass").tree == Tree(line("1:pass", "2:pass"))


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from(AWKWARD) | st.characters(codec="utf-8", min_codepoint=1)))
@example(["\n[ Seat1\ufeff“", "{"])
@example(["\\", "}", "\\U007D", " "])
def test_any_comment_survives(parts):
    text = "".join(parts)
    tree = Tree((Step(("1:Sa1",), text, shapes=(Shape("a1", "a1"),)),), text)
    assert [each.tree for each in read(write_tree(START, tree, {}).encode() * 2)] == [tree] * 2


def random_notes(rng):
    comment = "".join(rng.choices([*AWKWARD, "word"], k=rng.choice((0, 0, 6))))
    shapes = (
        Shape(*rng.choices(("a1", "c3", "f6"), k=2), rng.choice("GRBY"))
        for _ in range(rng.choice((0, 0, 3)))
    )
    return comment, tuple(shapes)


def random_line(match, rng, length, depth):
    """Seats seal in any order, and now and then leave or agree to a draw."""
    start, turns = match.position, []
    before = Record(start, sealed=match.sealed)
    while match.waiting and (len(turns) < length or match.pending):
        if rng.random() < 0.04:
            leaver = rng.choice(match.position.remaining)
            match, completed = match.draw() if rng.random() < 0.2 else match.leave([leaver])
        else:
            seat = rng.choice(match.waiting)
            match, completed = match.submit(seat, random_move(match.position.menu(seat), rng))
        turns += completed
    record = Record(start, tuple(turns), sealed=match.sealed)
    steps = []
    for ply, moves in enumerate(record.made):
        earlier = (record.until(ply) if ply else before).match
        others = tuple(
            random_line(earlier, rng, rng.randint(1, 4), depth - 1)
            for _ in range(rng.choice((0, 0, 0, 1, 2)) if depth else 0)
        )
        comment, shapes = random_notes(rng)
        steps.append(Step(moves, comment, rng.choice(("", "", *MARKS)), shapes, others))
    return tuple(steps)


EVERY_START = [start for each in all_games() for start in starts(each)]


@pytest.mark.parametrize("seed", range(len(EVERY_START) + 12))
def test_writing_a_tree_and_reading_it_changes_nothing(seed):
    rng = Random(seed)
    if seed < len(EVERY_START):
        start = EVERY_START[seed]
    else:
        usual = Position.start(game(("ambush", "quicksand")[seed % 2]))
        start = playout(usual, seed, 12)[rng.randrange(12)].position
    tree = Tree(random_line(Record(start).match, rng, 16, 3), *random_notes(rng))
    text = write_tree(start, tree, {"Seat1": "Ada"})
    record = read_one(text.encode())
    assert (record.start, record.tree, record.warnings) == (start, tree, ())
    assert write_tree(record.start, record.tree, record.tags) == text
    for ply in range(len(record.turns)):
        assert record.until(ply).tree.line == tree.line[:ply]

    moves = [turn.moves for turn in record.turns]
    bare = read_one(plain := write(record.position, moves, record.tags, record.match.fixed, start))
    assert (bare.turns, bare.has_notes) == (record.turns, False)
    assert write_tree(start, bare.tree, bare.tags) == plain
