import re

import pytest
from django.template import Context, Template
from django.template.loader import render_to_string

from games.phrases import say
from games.scene import Piece, Pile, Shape
from icehouse.board import draw_piece
from icehouse.board.drawings import draw_pile


def stack(*pyramids, badge=None):
    pieces = tuple(Piece("pyramid", 1, size, covered) for size, covered in pyramids)
    return draw_pile(Pile(pieces, say("A stack"), badge), "en")


def lifts(drawing):
    """Each pyramid's drawing, and how far it is off the table."""
    uses = re.findall(r'href="#([\w-]+)" class="[^"]*"(?: y="-(\d+)")?', drawing)
    return [(name, int(lift or 0)) for name, lift in uses]


@pytest.mark.parametrize("shape", Shape.__args__)
def test_the_sprite_has_every_piece_for_every_seat(shape):
    defined = set(re.findall(r'id="([\w-]+)"', render_to_string("board/sprite.svg")))
    pieces = [
        Piece(shape, seat, size, covered=flag, laden=flag)
        for seat in (1, 2, 3, 4)
        for size in (1, 2, 3)
        for flag in (False, True)
    ]
    used = set(re.findall(r'href="#([\w-]+)"', "".join(map(draw_piece, pieces))))
    assert used
    assert used <= defined


def test_a_small_perches_on_a_large():
    (_, large), (_, small) = lifts(stack((3, False), (1, False)))
    assert large == 0
    assert small > 40


def test_a_large_reaches_the_table_over_a_small_which_shows_as_an_outline():
    assert lifts(stack((1, True), (3, False))) == [("pyramid-3", 0), ("covered-1", 0)]


def test_a_tall_stack_shrinks_to_fit_but_a_tree_does_not():
    assert "scale(" in stack(*[(3, False)] * 5)
    assert "scale(" not in stack((3, False), (2, False), (1, False))


def test_a_badge_shows_its_number():
    assert ">12</text>" in stack((1, False), badge=12)
    assert "<text" not in stack((1, False))


def test_only_a_laden_ant_has_a_load():
    assert "#load" in draw_piece(Piece("ant", 1, laden=True))
    assert "#load" not in draw_piece(Piece("ant", 1))


def test_a_piles_name_stays_text():
    drawing = draw_pile(Pile((), say("{name}", name='"><b>')), "en")
    assert 'aria-label="&quot;&gt;&lt;b&gt;"' in drawing


def test_a_chip_keeps_a_name_as_text_and_says_its_colour():
    html = Template("{% load board %}{% chip 2 name %}").render(Context({"name": "<b>Ann"}))
    assert "&lt;b&gt;Ann" in html
    assert "(Blue)" in html
