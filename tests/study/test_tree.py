"""The tree of moves and its notes, on a board of one's own."""

import zlib
from base64 import urlsafe_b64encode
from random import Random

import pytest
from pytest_django.asserts import assertContains, assertNotContains

import games
from games import Position, records
from games.records import Record, Shape
from icehouse.study import addresses, edits, notes, tree_text
from icehouse.study.analysis import Analysis
from icehouse.study.models import Study
from icehouse.study.sources import Source, save_game
from icehouse.study.tree import NOBODY, Tree
from icehouse.study.tree_records import from_record, to_record
from tests.study.boards import Reader
from tests.study.boards import rows as told
from tests.support.tables import Party

pytestmark = pytest.mark.django_db


def game_board():
    return Reader(f"/replay/{Party().play('Sb3 Sc3 Sa1').id}/1")


def test_another_move_becomes_a_variation_and_the_same_move_adds_nothing():
    board = Reader("/analysis/ambush").play("sb3 Sc3 Md3").step("previous", 2).play("Sa1 Sa2")
    assert board.listed == "Sb3 Sc3 ( Sa1 Sa2 ) Md3"
    assert board.step("first").play("Sb3 Sc3").listed == "Sb3 Sc3 ( Sa1 Sa2 ) Md3"
    assert Reader(board.url).played == "1:Sb3 2:Sc3"
    assert not Study.objects.exists()


def test_a_variation_is_promoted_one_level_and_a_second_press_does_no_more():
    board = (
        Reader("/analysis/ambush?moves=Sb3+Sc3&at=1").play("Sa1 Sa2").step("previous").play("Sa3")
    )
    action = board.button("promote")
    assert board.press(action).press(action).listed == "Sb3 Sc3 ( Sa1 Sa3 ( Sa2 ) )"
    assert board.use("promote").listed == "Sb3 Sa1 ( Sc3 ) Sa3 ( Sa2 )"


def test_a_finished_games_line_can_be_outranked_and_brought_back_but_not_deleted():
    board = Reader(f"/replay/{Party().play('Sb3 Sc3 1:leave').id}/1").play("Sf6").use("promote")
    assert board.listed == "Sb3 Sf6 ( Sc3 )"
    game_move = board.page.context["source"].node_at(2)
    assertContains(board.send(action=f"delete:{game_move}"), "cannot be deleted", status_code=403)
    assert board.step("previous").play("Sc3").use("promote").listed == "Sb3 Sc3 ( Sf6 )"


def test_a_running_games_line_stays_the_main_one():
    board = game_board().play("Sf6").step("previous").play("Sf5").use("promote")
    assert board.listed == "Sb3 Sc3 ( Sf5 ) ( Sf6 ) Sa1"
    assert not board.page.context["promotable"]
    assert board.step("first").step("last").play("Sa6").listed.endswith("Sa1 ( Sa6 )")


def test_a_deletion_can_be_undone_also_by_playing_the_move_again():
    board = game_board().play("Sf6").comment("Quiet").play("Sf5").step("previous").use("delete")
    assert (board.listed, board.played) == ("Sb3 Sc3 Sa1", "1:Sb3")
    assert Reader(board.url).play("Sf6").listed == "Sb3 Sc3 ( Sf6 {Quiet} Sf5 ) Sa1"
    assert board.use("restore").listed == "Sb3 Sc3 ( Sf6 {Quiet} Sf5 ) Sa1"


def test_a_long_round_is_listed_in_one_pass(client, monkeypatch):
    ties = "1:Ad1 2:Ad8 1:d2,Ch4 2:d7,Ch4 " + "1:rock 2:rock " * 50
    source = save_game(records.read_one(f'[Game "antshouse"] {ties}'))
    monkeypatch.setattr("icehouse.study.presenters.outline.earlier_events", None)
    assert len(told(client.get(source.url(0)))) == 53


def test_notes_stay_text_and_reach_the_download():
    board = game_board().comment("<b>{a}</b>\r\nżółw").press("mark:?!").press("draw:a1:c3")
    board.press("draw:d4:d4").press("draw:d4:d4").press("draw:e1:e2").press("erase:e1:e2")
    assert board.listed == "Sb3 ?! {&lt;b&gt;{a}&lt;/b&gt;<br>żółw} Sc3 Sa1"
    assertContains(board.page, 'class="shape ', count=2)
    board.step("last").play("Sa6")
    record = records.read_one(board.client.get(board.page.context["record_url"]).content)
    first = record.tree.line[0]
    assert (first.comment, first.mark) == ("<b>{a}</b>\nżółw", "?!")
    assert first.shapes == (Shape("a1", "c3"), Shape("d4", "d4"))
    assert (len(record.turns), record.tags["Seat2"]) == (3, "Bob")
    assert [step.moves for step in record.tree.line[2].variations[0]] == [("1:Sa1",), ("2:Sa6",)]


def test_a_board_that_outgrows_its_link_becomes_a_study(monkeypatch):
    monkeypatch.setattr(addresses, "LONGEST_TREE", 100)
    text = Random(0).randbytes(100).hex()
    board = Reader("/analysis/ambush").play("Sb3").comment(text)
    assertContains(board.page, "outgrown its link")
    assert Reader(Study.objects.get().get_absolute_url()).listed == f"Sb3 {{{text}}}"


@pytest.mark.parametrize(
    ("limit", "value", "fields", "reason"),
    [
        ("MOST_MOVES", 2, {"move": "Sa1"}, "at most 2 moves"),
        ("MOST_TEXT", 3, {"action": "comment", "text": "Four"}, "at most 3 characters"),
        ("LONGEST_COMMENT", 3, {"action": "comment", "text": "Four"}, "limit is 3 characters"),
        ("MOST_SHAPES", 0, {"action": "draw:a1:a2"}, "at most 0 arrows"),
        ("MAX_DEPTH", 0, {"move": "Sa1"}, "at most 0 deep"),
    ],
)
def test_a_limit_is_named(monkeypatch, limit, value, fields, reason):
    board = Reader("/analysis/ambush?moves=Sb3+Sc3&at=1").save()
    monkeypatch.setattr(notes, limit, value)
    assert reason in board.send(**fields).text
    assert board.reload().listed == "Sb3 Sc3"


@pytest.mark.parametrize(
    "rows",
    [
        '[["start","1:Lb3"]]',
        '[["start","1:sb3"]]',
        '[["start","1:Sb3 2:Sc3"]]',
        '[["start","1:Sb3 {<b>}"]]',
        '[["nowhere","1:Sb3"]]',
        '[[4,"1:Sb3"]]',
        '[["start","1:Sb3",1,"<b>"]]',
        '[["start","1:Sb3",1,"",[["a1","z9","G"]]]]',
        '[["start","1:Sb3",1,"",[["a1","a2","\\"><b>"]]]]',
        '[["start","1:Sb3",1,"",[],[[7,"As another"]]]]',
        "[" * 9000,
        " " * 900_000 + "[]",
    ],
    ids=lambda rows: rows[:40],
)
def test_a_tree_that_no_edit_could_make_is_refused(client, rows):
    def packed(text):
        return urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip("=") + "x"

    assert (
        client.get("/analysis/ambush", {"tree": packed('[["start","1:Sb3"]]')}).status_code == 200
    )
    assert client.get("/analysis/ambush", {"tree": packed(rows)}).status_code in (409, 422)


def test_a_link_that_was_cut_short_says_so(client):
    url = game_board().play("Sf6 Sf5").url.partition("&")[0]
    assertContains(client.get(url[:-12]), "only a part of it", status_code=422)


def test_where_chat_is_restricted_an_address_carries_no_words(settings):
    url = game_board().comment("Rude").press("mark:!").url
    settings.CHAT = "phrases"
    board = Reader(url)
    assert board.listed == "Sb3 ! Sc3 Sa1"
    assertNotContains(board.page, "<textarea")
    assert board.send(action="comment", text="Rude").status_code == 403


@pytest.mark.parametrize("key", [game.key for game in games.all_games()])
def test_any_edits_survive_storing_and_a_record(key):
    rng, start = Random(key), Position.start(games.game(key))
    board = Analysis(Source("", Record(start)), Tree.empty())
    for _ in range(150):
        board = board.at(rng.choice([*board.tree.children][-8:]))
        node, position = board.node, board.position
        if position.awaited and (not board.ply or rng.random() < 0.6):
            moves = (f"{s}:{rng.choice([*position.menu(s).moves()])}" for s in position.awaited)
            board = board.following(" ".join(moves))
        else:
            actions = (["promote", node], ["delete", node], ["mark", "!"], ["draw", "a1", "b2"])
            action = rng.choice([*actions, ["comment"]])
            board = edits.edited(board, action, {"text": "(a) {b}\nc"}, NOBODY)
        assert (
            tree_text.load(tree_text.dump(board.tree, with_paths=True), Tree.empty()) == board.tree
        )
    written = to_record(board.tree)
    assert board.tree.depth() > 1
    read = records.read_one(records.write_tree(start, written, {})).tree
    assert to_record(from_record(read, NOBODY)) == written
