"""Planning on the board, as a browser without scripts does it, and what the table then says."""

import html
import re

import pytest

from icehouse.tables.services import endings
from tests.plans.slow import Slow
from tests.support.tables import Party


class Board:
    def __init__(self, party, moves="", seat=1, ply=None):
        self.client, ply = party.client(seat), party.table.ply if ply is None else ply
        self.page = self.client.get(f"/replay/{party.id}/{ply}", {"moves": moves}, follow=True)

    @property
    def section(self):
        found = re.search(r'<section id="plans".*?</section>', self.page.text, re.S)
        return html.unescape(found[0]) if found else ""

    @property
    def words(self):
        return " ".join(re.sub("<.*?>", " ", self.section).split())

    def button(self, label):
        """Where it posts, and what."""
        url = re.search(r'<form id="edit" method="post" action="(.*?)"', self.page.text)[1]
        action = re.search(f'value="([^"]*)"[^>]*>{label}</button>', self.section)[1]
        return html.unescape(url), {"action": action}

    def press(self, label, times=1):
        button = self.button(label)
        for _ in range(times):
            self.page = self.client.post(*button, follow=True)
        return self


@pytest.fixture
def party(db):
    return Slow().play("Sa1")


def test_lines_are_planned_once_listed_in_words_removed_and_cleared(party):
    Board(party, "Sf6 Sa2").press("Plan this line", times=2)
    Board(party, "Sf6 Sa2 Se6 Sa3").press("Plan this line")
    board = Board(party, "Sf5 Sb1").press("Plan my answer, whatever they play", times=2)
    assert party.plans() == ["Sf6 Sa2 Se6 Sa3", "* Sb1"]
    assert "Opponent Any other move You Place a small on b1" in board.words
    board.press("Remove", times=2)
    assert party.plans() == ["* Sb1"]
    board.press("Plan it again")
    assert party.plans() == ["* Sb1", "Sf6 Sa2 Se6 Sa3"]
    assert "This line is planned" in Board(party, "Sf6 Sa2").words
    board.press("Yes, remove every line")
    assert party.plans() == []


def test_a_line_replaces_those_that_it_contradicts_and_says_so(party):
    party.plan("Sf6 Sa2 Se6 Sa3", "Sf6 Sa2 Sd6 Sa3", "Sf5 Sa2")
    assert "This would replace it" in (board := Board(party, "Sf6 Sb1")).words
    assert "It replaces 2 lines" in board.press("Plan this line").words
    assert party.plans() == ["Sf5 Sa2", "Sf6 Sb1"]


@pytest.mark.parametrize("line", ["Sf6 Sa2", "* Sa2"])
def test_a_line_opens_on_the_board_beside_what_was_tried(party, line):
    board = Board(party.plan(line), "Sd4").press("Show on the board")
    assert "Place a small on d4" in board.page.text
    assert re.search("This line is planned|whatever they play", board.words)


@pytest.mark.parametrize(
    ("seen", "words"),
    [
        ({}, "play a move for Bob and then your answer"),
        ({"moves": "Sf6"}, "A line ends with your move"),
        ({"moves": "Sb2 Sf6 Sa2", "ply": 0}, "A plan starts from the game’s position"),
        ({"moves": "Sf6 Sa2", "seat": 2}, "It is your move"),
    ],
)
def test_the_board_says_why_a_line_cannot_be_planned(party, seen, words):
    board = Board(party, **seen)
    assert words in board.words
    assert "Plan this line" not in board.page.text


def test_a_stale_board_is_told_so_keeps_its_moves_and_can_plan_what_still_follows(party):
    board = Board(party.plan("Sf6 Sa2"), "Sf6 Sa2 Se6 Sa3")
    party.play("Sf6")
    assert "The game has moved on" in board.press("Plan this line").words
    assert party.plans() == []
    board.press("Plan this line")
    assert party.plans() == ["Se6 Sa3"]


def test_nobody_else_has_the_section_or_can_press_its_buttons(party):
    board = Board(party, "Sf6 Sa2")
    button = board.button("Plan this line")
    assert party.client().post(*button).status_code == 403
    others = Board(party, seat=None), Board(Party().play("Sa1")), Board(Slow("antshouse"))
    assert [other.section for other in others] == ["", "", ""]
    endings.resign(party.id, party[2])
    assert "The game is over" in board.press("Plan this line").page.text


def test_the_table_tells_a_planner_what_stands_and_what_was_played(party):
    def note(seat=1):
        page = party.client(seat).get(f"/t/{party.id}").text
        return re.findall(r"\d lines? planned|\d planned moves? played", page)

    party.plan("Sf6 Sa2 Se6 Sa3", "* Sb1")
    assert (note(), note(2), note(None)) == (["2 lines planned"], [], [])
    party.play("Sf6")
    assert (note(), note(2)) == (["1 planned move played", "1 line planned"], [])
    party.play("Se6 Sd6")
    assert note() == ["2 planned moves played"]
    party.play("Sa4")
    assert note() == []
