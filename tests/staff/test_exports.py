import csv
import io

import pytest

from games import records
from icehouse.staff import exports
from icehouse.tables.models import Table
from icehouse.tables.services import names
from tests.staff.admins import LIST, act, chunks, download, eventful
from tests.support.tables import Party

pytestmark = pytest.mark.django_db(transaction=True)


def rows(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


def test_exported_records_replay_to_the_stored_positions(reviewer):
    parties = [eventful(), Party("antshouse").play("1:Ad1 2:Ad8 1:d2"), Party(present=1)]
    rounds = "1:Ad1 2:Ad8 1:d2 2:d7 1:Cd4 2:pass 1:d3 2:d6 2:Cd5 1:leave"
    parties.append(Party("antshouse", options={"weapons": "open"}).play(rounds))
    Party()
    text = download(reviewer, "export_records", *(party.id for party in parties))
    read = [record.position for record in records.read(text.encode())]
    assert read == [party.table.position for party in reversed(parties)]


def test_a_damaged_table_is_named_and_the_others_still_exported(reviewer):
    sound, damaged = Party().play("Sa1"), Party()
    Table.objects.filter(pk=damaged.id).update(stored_position={})
    text = download(reviewer, "export_records", sound.id, damaged.id)
    assert f"Table {damaged.id} is damaged" in text
    assert records.read_one(text.encode()).position == sound.table.position


def test_csv_has_a_row_for_each_table(reviewer):
    party = Party().play("Sa1 2:leave")
    table = party.table
    assert rows(download(reviewer, "export_csv", party.id)) == [
        {
            "id": party.id,
            "game": "ambush",
            "status": "over",
            "ending": "resigned",
            "winners": "1",
            "turns": "1",
            "created": f"{table.created_at:%Y-%m-%d %H:%M:%S}",
            "ended": f"{table.ended_at:%Y-%m-%d %H:%M:%S}",
            "reported": "no",
            "seat1": "Ann",
            "seat2": "Bob",
            "seat3": "",
            "seat4": "",
            "url": f"http://testserver{table.get_absolute_url()}",
            "last_move": f"{table.moved_at:%Y-%m-%d %H:%M:%S}",
            "variant": "",
            "one_device": "no",
            "annulled": "no",
        }
    ]


def test_csv_names_the_variant(reviewer):
    party = Party("antshouse", options={"start": "corners"})
    (row,) = rows(download(reviewer, "export_csv", party.id))
    assert {"route=return", "start=corners"} <= set(row["variant"].split())
    assert (row["turns"], row["last_move"]) == ("0", "")


def test_no_name_is_a_formula(reviewer):
    party = Party()
    for name, cell in {
        "=1+1": "'=1+1",
        "+1": "'+1",
        "-1": "'-1",
        "@SUM(A1)": "'@SUM(A1)",
        "＝1+1": "'＝1+1",
        'a; "=1+1': "a; \"'=1+1",
        'Jean-Łuc, "J"': 'Jean-Łuc, "J"',
    }.items():
        names.rename(party.people[1], name)
        assert rows(download(reviewer, "export_csv", party.id))[0]["seat1"] == cell


@pytest.mark.parametrize(("action", "queries"), [("export_csv", 3), ("export_records", 4)])
def test_a_download_is_read_a_batch_at_a_time_as_it_is_sent(
    reviewer, monkeypatch, django_assert_num_queries, action, queries
):
    monkeypatch.setattr(exports, "BATCH", 3)
    parties = [Party() for _ in range(5)]
    response = act(reviewer, action, *(p.id for p in parties), headers={"accept-encoding": "gzip"})
    assert response.is_async
    names.rename(parties[0].people[1], "Latecomer")
    with django_assert_num_queries(2 * queries):
        _heading, first, second = chunks(response)
    assert (first.count(b"Bob"), second.count(b"Bob")) == (3, 2)
    assert b"Latecomer" in second


def test_all_that_match_the_filters_can_be_exported_at_once(reviewer):
    wanted, _other = Party("quicksand"), Party()
    everything = {"action": "export_csv", "index": 0, "select_across": 1, "_selected_action": "all"}
    response = reviewer.post(f"{LIST}?game=quicksand", everything)
    assert [row["id"] for row in rows(b"".join(chunks(response)).decode())] == [wanted.id]
