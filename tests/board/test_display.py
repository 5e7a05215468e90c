import re

import pytest
from django.template.loader import render_to_string

from games.phrases import say
from games.scene import Scene, Sketch, Tile
from icehouse.board import BoardView, diagram, read_draft
from tests.board.stage import after


def offered(html):
    return set(re.findall(r'value="([^"]+)" data-offer="next"', html))


def test_only_legal_choices_are_offered_and_only_from_the_movers_stash():
    position, _ = after("ambush", "Sb3 Sa1 Sc3")
    menu = position.menu(2)
    view = BoardView(position.scene(), seat=2, menu=menu)
    assert offered(view.stash(2)) == {"stock:S", "stock:M"}
    assert offered(view.board()) == offered(view.stash(1)) == set()

    draft = read_draft(menu, {"pick": "stock:S"})
    choices = offered(BoardView(position.scene(), seat=2, menu=menu, draft=draft).board())
    assert len(choices) == 34 + 4
    assert "square:b3" not in choices


def test_a_provisional_menu_is_left_to_scripts():
    position, _ = after("quicksand")
    menu = position.provisional_menu(2)
    view = BoardView(position.scene(), seat=2, menu=menu, provisional=True, status="Waiting")
    assert offered(view.stash(2)) == set()
    assert ">Waiting<" in view.prompt()
    assert '"provisional": true' in view.board()


@pytest.mark.parametrize("start", ["sides", "corners"])
def test_each_seat_has_one_home_and_one_goal_and_the_viewers_are_stressed(start):
    html = BoardView(after("antshouse", seats=4, start=start)[0].scene(), seat=3).board()
    zones = re.findall(r'class="zone zone--(\w+) seat-(\d)( is-mine)?"', html)
    assert sorted(zones) == [
        (role, seat, " is-mine" * (seat == "3")) for role in ("goal", "home") for seat in "1234"
    ]


def test_a_weapon_that_was_set_down_is_shown_and_named():
    position, _ = after("antshouse", "1:Ad1 2:Ae8 1:d2 2:e7 1:We5", weapons="open")
    html = BoardView(position.scene()).board()
    assert 'aria-label="Water (Red)"' in html.split('data-square="e5"')[1].split("</button>")[0]


def test_the_status_stays_text():
    view = BoardView(after("ambush")[0].scene(), status="</script><b>")
    assert "<b>" not in view.board() + view.prompt()
    assert "&lt;b&gt;" in view.prompt()


def test_a_diagram_has_no_buttons_and_is_decoration_without_a_label():
    scene = after("ambush", "Sb3")[0].scene()
    assert "<button" not in diagram(scene)
    assert 'data-facing="90" aria-hidden="true"' in diagram(scene, facing=450)
    assert 'role="img" aria-label="A &amp; B"' in diagram(scene, label="A & B")


def test_a_diagram_of_part_of_a_board_has_that_parts_coordinates():
    corner = Tile("corner", say("A corner"), ("c5", "d5", "c4", "d4"))
    html = diagram(Scene(2, "pavement", (corner,), {}, ()), Sketch(marks=(("d4", "reach"),)))
    assert re.findall(r"<span>(\w)</span>", html) == ["c", "d", "5", "4"]
    assert html.count('data-marks="reach"') == 1


@pytest.mark.parametrize("name", ["400", "403", "404", "500"])
def test_an_error_page_needs_no_context(name):
    html = render_to_string(f"{name}.html")
    assert re.search(r"<h1>\w", html)
    assert re.search(r"<title>\w", html)
