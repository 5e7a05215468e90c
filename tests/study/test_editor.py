"""The position editor, as a browser without scripts uses it."""

import re
from html import unescape
from random import Random

import pytest

from games import Position, game
from icehouse.study.editing import BRUSHES
from tests.games.playouts import playout
from tests.support.tables import new_table

pytestmark = pytest.mark.django_db


def fields(page):
    """What the editor's form would send as it stands."""
    html = page.text
    selects = re.findall(r'<select id="(\w+)".*?value="(\w*)" selected', html)
    return {"position": re.search(r'name="position" value="([^"]*)"', html)[1], **dict(selects)}


def verdict(page):
    return unescape(re.search(r'id="verdict".*?>(.*?)</p>', page.text)[1])


def put(client, key, presses, page=None):
    page = page or client.get(f"/editor/{key}")
    for press in presses.split():
        brush, square = press.split("@")
        sent = fields(page) | {"brush": brush, "pick": f"square:{square}"}
        page = client.get(f"/editor/{key}", sent)
    return page


def test_pyramids_stack_on_their_own_colour_and_come_off_from_the_top(client):
    page = put(client, "ambush", "1S@a1 1M@a1 1L@a1 erase@a1 1S@b2 2S@b2 2S@c3 erase@c3 erase@f6")
    assert (fields(page)["position"], verdict(page)) == ("1MSa1.2Sb2", "Blue to move")
    assert (
        'value="erase" aria-label="Take a pyramid off" data-shortcut="Delete" checked' in page.text
    )
    assert fields(put(client, "quicksand", "1S@a1 1L@a1"))["position"] == "1La1"


def test_an_impossible_position_is_kept_and_refused_with_its_reason(client):
    page = put(client, "ambush", "1M@a1")
    refused = client.get("/editor/ambush", fields(page) | {"go": "analysis"})
    assert (refused.status_code, fields(refused)) == (422, fields(page))
    assert "more mediums than smalls" in verdict(refused)
    mended = fields(page) | {"paid1S": 1, "paid2S": 1, "locked": "NE", "go": "analysis"}
    address = client.get("/editor/ambush", mended).url
    assert address == "/analysis/ambush?position=1Ma1_paid1-S_paid2-S_locked-NE"


@pytest.mark.parametrize("key", ["ambush", "quicksand"])
def test_the_form_holds_all_of_a_position_that_play_reached(client, key):
    turns = playout(Position.start(game(key)), 1, 400)
    for position in (turn.position for turn in turns[:: -len(turns) // 6]):
        page = client.get(f"/editor/{key}", {"position": position.as_text()})
        address = client.get(f"/editor/{key}", fields(page) | {"go": "analysis"}).url
        assert Position.from_text(game(key), address.partition("=")[2]) == position
        played = client.get(f"/editor/{key}", fields(page) | {"go": "friend"})
        assert played.status_code == (422 if position.outcome else 302)


@pytest.mark.parametrize("way", ["computer", "friend"])
def test_it_leads_to_a_table(client, way):
    sent = fields(put(client, "quicksand", "1S@a1 2L@b1")) | {"mover": 2, "won1M": 2, "quiet": 7}
    page = client.get("/editor/quicksand", sent | {"go": way}, follow=True)
    assert "starts from the position you chose" in page.text
    assert 'name="rated"' not in page.text
    assert fields(page)["position"].startswith("1Sa1.2Lb1_won1-MM_mover-2_quiet-7")
    assert ('name="seat" value="2" checked' in page.text) == (way == "computer")


def test_the_board_leads_back_to_it_and_on_to_a_table(client):
    board = client.get("/analysis/ambush", {"position": "1Sa1", "moves": "Sb2"}, follow=True).text
    assert 'href="/editor/ambush?position=1Sa1.2Sb2"' in board
    launching = re.search(r'id="launching".*?</form>', board, re.S)[0]
    table = new_table(client, **dict(re.findall(r'hidden" name="(\w+)" value="(.*?)"', launching)))
    assert (table.start.as_text(), table.position.as_text()) == ("1Sa1", "1Sa1.2Sb2")
    assert "/editor/" not in client.get("/analysis/antshouse").text


def test_a_text_that_is_no_position_stays_in_its_field(client):
    page = client.get("/editor/ambush", {"position": "1Sz9<b>"})
    assert page.status_code == 422
    assert "A position is written like" in page.text
    assert 'value="1Sz9&lt;b&gt;"' in page.text


@pytest.mark.parametrize("key", ["ambush", "quicksand"])
def test_whatever_is_put_down_is_drawn(client, key):
    rng = Random(0)
    for count in (3, 10, 40, 300):
        squares = [f"square:{rng.choice('abf')}{rng.choice('16')}" for _ in range(count)]
        sent = {"brush": rng.choices(list(BRUSHES), k=count), "pick": squares, "won2L": 5}
        assert verdict(client.get(f"/editor/{key}", sent))


def test_odd_fields_break_nothing(client):
    odd = {"won1S": 999999999, "won1L": 9, "quiet": 500, "mover": 3, "brush": "9X", "pick": "z9"}
    page = client.get("/editor/quicksand", odd)
    assert fields(page)["position"] == f"empty_won1-{'S' * 15}_quiet-100"
    assert client.get("/editor/quicksand", {"quiet": "x"}).status_code == 422
    assert client.get("/editor/antshouse").status_code == 404
