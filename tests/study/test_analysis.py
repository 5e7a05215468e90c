import pytest
from pytest_django.asserts import assertContains, assertNotContains

from games import records
from icehouse.study.lines import LONGEST_IN_A_LINK
from icehouse.study.views import analysis
from icehouse.tables.models import Table
from icehouse.tables.selectors import find_table
from tests.support.tables import Party

pytestmark = pytest.mark.django_db

ANTS = "/analysis/antshouse?moves=1:Ad1+2:Ad8"


def moves_at(client, url):
    line = client.get(url).context["line"]
    return [move for turn in line.record.turns for move in turn.moves], line.at


def test_each_move_leads_to_a_link_that_holds_the_line(client):
    url = "/analysis/ambush"
    for move in ("sb3", "Sc3"):
        url = client.post(url, {"move": move}).url
    assert url == "/analysis/ambush?moves=1:Sb3+2:Sc3&at=2"


def test_another_move_replaces_the_rest_and_the_same_move_keeps_it(client):
    url = "/analysis/ambush?moves=Sb3+Sc3+Md3&at=1"
    same, other = (client.post(url, {"move": move}).url for move in ("Sc3", "Sa1"))
    assert moves_at(client, same) == (["1:Sb3", "2:Sc3", "1:Md3"], 2)
    assert moves_at(client, other) == (["1:Sb3", "2:Sa1"], 2)


def test_a_line_branches_from_a_finished_game(client):
    party = Party().play("Sb3 Sc3").play_out()
    url = client.post(f"/analysis/ambush?from={party.id}&at=1", {"move": "Sa1"}).url
    assert moves_at(client, url) == (["1:Sb3", "2:Sa1"], 2)


def test_a_game_in_progress_cannot_be_analysed(client):
    url = f"/analysis/ambush?from={Party().play('Sb3').id}"
    assertContains(client.get(url), "only once it is over", status_code=409)
    assert client.post(url.replace("?", "/advice?")).status_code == 409


def test_seats_and_options_last_along_the_line(client):
    url = client.post("/analysis/antshouse?seats=3&route=one-way", {"move": "Ad1"}).url
    position = client.get(url).context["line"].position
    assert (position.seats, dict(position.options)["route"]) == (3, "one-way")


def test_a_sealed_order_shows_nowhere_until_the_last_is_in(client):
    def after(order):
        page = client.post(ANTS, {"move": order})
        assert page.context["view"].seat == 2
        text = page.text.replace(str(page.context["csrf_token"]), "")
        return text.replace(f'type="hidden" name="sealed" value="1:{order}"', "")

    assert after("d2,Gd7") == after("e2")
    url = client.post(ANTS, {"sealed": "1:d2,Gd7", "move": "d7"}).url
    assert moves_at(client, url)[0][-2:] == ["1:d2,Gd7", "2:d7"]


def test_an_illegal_move_keeps_what_was_typed_and_sealed(client):
    page = client.post(ANTS, {"sealed": "1:d2", "move": "a1"})
    assertContains(page, 'value="a1"', status_code=422)
    assert page.context["sealed"] == "1:d2"


def test_a_line_too_long_for_a_link_still_gets_one(client):
    moves = "1:Ad1 2:Ad8 1:d2,Ch4 2:d7,Ch4"
    ties = (LONGEST_IN_A_LINK - len(moves)) // len(" 1:rock 2:rock")
    url = f"/analysis/antshouse?moves={moves}{' 1:rock 2:rock' * ties}".replace(" ", "+")
    url = client.post(url, {"sealed": "1:rock", "move": "paper"}).url
    played, at = moves_at(client, url)
    assert len(url) < 100
    assert (played[-1], at) == ("2:paper", 3 + ties + 1)


def test_the_computer_finds_the_last_capture(client, real_bot_pool, monkeypatch):
    monkeypatch.setattr(analysis, "THINKING_SECONDS", 0.1)
    party = Party().play_out(seed=1)
    page = client.post(f"/analysis/ambush/advice?from={party.id}&at=29")
    position = page.context["line"].position
    margins = {}
    for move in position.menu(2).moves():
        red, blue = position.play({2: move}).position.scores
        margins[move] = blue - red
    assert margins[page.context["advice"]] == max(margins.values()) > min(margins.values())
    assert page.context["view"].standing


def test_a_game_starts_from_the_position_and_replays_from_the_first_move(client):
    launch = client.get("/analysis/ambush?moves=Sb3+Sc3+Md3+Sa1&at=3").context["launch"]
    client.post("/new/ambush", launch.fields | {"bot": "easy"})
    table = find_table(Table.objects.get().id)
    assert (table.waiting, table.seating[1].bot) == ((2,), "easy")
    record = records.read_one(client.get(f"/replay/{table.id}.ice").content)
    assert [turn.moves for turn in record.turns] == [("1:Sb3",), ("2:Sc3",), ("1:Md3",)]


def test_no_game_starts_from_a_finished_position(client):
    assertNotContains(client.get("/analysis/ambush?moves=Sb3+draw"), "/new/ambush")
