"""A table that begins at a chosen position."""

import pytest

from games import Position, game, records
from icehouse.people.guests import new_guest
from icehouse.rivals.results import ladder_level
from icehouse.staff.verification import verify
from icehouse.study.sources import find_source
from icehouse.tables.models import Offer, Table
from icehouse.tables.presenters.labels import terms
from icehouse.tables.presenters.record import table_records
from icehouse.tables.selectors import find_table
from icehouse.tables.services import moves, offers, packing, seating
from tests.support.tables import new_table

pytestmark = pytest.mark.django_db
TEXT = "1Sa1.2Sb1.1MSf6_won1-S"
START = Position.from_text(game("ambush"), TEXT)


def play(table, move):
    person_id = table.seating[table.waiting[0]].person_id
    return moves.play(table.id, person_id, table.turn, move)


def agree(table, offer, seats=(2, 1)):
    for seat in seats:
        table = offers.make(table.id, table.seating[seat].person_id, offer)
    return table


@pytest.mark.parametrize("opening", ["", "Sc4 Sd5"])
def test_a_whole_game_and_its_rematch(client, opening):
    table = new_table(client, position=TEXT, opening=opening, seat=1)
    assert terms(table) == ["From a set position"]
    table = seating.join(table.id, new_guest("Bob"), table.invite)
    first = records.follow(START, opening).position
    assert (table.position, table.waiting) == (first, (2,))

    table = agree(play(table, "Sa6"), Offer.TAKEBACK)
    assert table.position == first
    table = play(play(play(table, "Mf1"), "Lc1"), "leave")
    assert table.position.scores == (2, 0)

    packing.pack(table.id)
    assert verify(table.id) == []
    (text,) = table_records([table.id], "")
    assert text == client.get(f"/api/v1/tables/{table.id}/record").text.replace(
        "http://testserver", ""
    )
    record, source = records.read_one(text), find_source(table.id)
    assert (record.start, record.position) == (START, table.position)
    assert (source.record.start, source.record.made) == (START, record.made)

    assert "Blue: small" in client.get(f"/replay/{table.id}/0").text

    again = find_table(agree(table, Offer.REMATCH).rematch_id)
    assert (again.start, again.position) == (START, first)


def test_against_the_computer_it_is_no_step_on_the_ladder(client):
    table = new_table(client, position=TEXT, bot="easy", seat=2)
    table = play(table, "Sa6")
    moves.play_for_bot(table.id, 1, table.turn, "Sc1")
    table = play(find_table(table.id), "leave")
    assert table.winners == [1]
    assert ladder_level(table) == ""


def test_the_usual_start_written_out_is_a_usual_table(client):
    table = new_table(client, position="empty", rated="on")
    assert (table.rated, table.is_set_up) == (True, False)


@pytest.mark.parametrize(
    ("key", "fields", "reason"),
    [
        ("ambush", {"position": TEXT, "rated": "on"}, "A rated game is played from the start"),
        ("ambush", {"position": "1Ma1"}, "more mediums than smalls"),
        ("quicksand", {"position": "1Sa1.2Sb1_won2-LLLLL"}, "everyone still plays"),
        ("antshouse", {"position": "empty"}, "only at its usual start"),
    ],
)
def test_a_refusal_says_why_and_keeps_the_position(client, key, fields, reason):
    page = client.post(f"/new/{key}", fields)
    assert (page.status_code, Table.objects.exists()) == (422, False)
    assert reason in page.text
    assert f'name="position" value="{fields["position"]}"' in page.text
