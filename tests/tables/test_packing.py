import zlib
from datetime import UTC, datetime, timedelta
from functools import partial
from io import StringIO

import pytest
from asgiref.sync import async_to_sync
from django.core.management import call_command
from django.db.models import QuerySet
from django.forms import model_to_dict

from icehouse.accounts.services import delete_identity
from icehouse.jobs.models import Job
from icehouse.lib.refusals import Conflict
from icehouse.staff.verification import verify
from icehouse.tables.models import PACKED_KINDS, Entry, Kind, Offer, Pack, Table
from icehouse.tables.presenters.record import table_records
from icehouse.tables.selectors import moves_in_force, packed_moves, read_log, read_turns
from icehouse.tables.services import chat, moves, packing
from tests.staff.admins import agree, eventful
from tests.support.jobs import work
from tests.support.tables import Party

pytestmark = pytest.mark.django_db


def resigned():
    return Party().play("Sa1 Sb2 1:leave")


def taken_back():
    party = Party().play("Sa1 Sb2")
    chat.speak(party.id, party.people[1], "Oops")
    agree(party, Offer.TAKEBACK)
    return party.play("2:leave")


def sealed():
    return Party("antshouse").play("1:Ad1 2:Ad8 1:d2 2:d7 1:d3 2:leave")


def whole(log):
    return [model_to_dict(entry, exclude=["id"]) for entry in log]


@pytest.mark.parametrize("game", [resigned, taken_back, sealed, eventful])
def test_a_packed_log_reads_the_same_in_every_way(game):
    party = game()
    if not party.table.has_ended:
        party.play("1:leave")
    table, client = party.table, party.client(1)

    def readings():
        parts = [read_log(table, after=n) for n in range(table.log_length + 1)]
        parts += [read_log(table, kinds=[kind]) for kind in Kind]
        pages = (f"/api/v1/tables/{table.id}/record", f"/t/{table.id}/state/1")
        return [*map(whole, parts), whole(read_turns(table)), *(client.get(p).text for p in pages)]

    before, record = readings(), list(table_records([table.id], ""))
    packing.pack(table.id)
    packing.pack(table.id)
    assert not table.log.filter(kind__in=PACKED_KINDS).exists()
    assert readings() == before
    assert list(table_records([table.id], "")) == record
    assert packed_moves([table.id]) == {table.id: moves_in_force(read_log(table))}
    assert verify(table.id) == []


def test_a_copy_from_before_the_end_still_reads_its_own_turns():
    party = Party().play("Sa1 Sb2")
    then = party.table
    packing.pack(party.id)
    assert not Pack.objects.exists()
    packing.pack(party.play("Sc3 2:leave").id)
    assert moves_in_force(read_turns(then)) == [["1:Sa1"], ["2:Sb2"]]


def test_a_move_sent_again_is_still_known():
    party = Party()
    moves.play(party.id, party[1], 0, "Sa1", "first")
    packing.pack(party.play("2:leave").id)
    length = party.table.log_length
    moves.play(party.id, party[1], 0, "Sa1", "first")
    moves.play(party.id, party[1], 0, "Sa1")
    assert party.table.log_length == length
    with pytest.raises(Conflict, match="over"):
        moves.play(party.id, party[2], 0, "Sa1", "first")


def test_a_packed_game_loses_a_deleted_name_and_still_verifies():
    party = taken_back()
    packing.pack(party.id)
    delete_identity(party.people[1])
    for page in ("/t/{}", "/replay/{}/1", "/replay/{}.ice"):
        text = party.client(2).get(page.format(party.id)).text
        assert ("Ann" in text, "Bob" in text) == (False, True)
    assert verify(party.id) == []


def test_the_layout_that_databases_hold_is_read():
    text = b'[[7,"2027-01-01T00:00:00.000005+00:00","sealed",2,1,"x",{"move":"d2","took":0.5}]]'
    (entry,) = Pack(table_id="t", compressed=zlib.compress(text)).unpack()
    assert (entry.number, entry.turn, entry.seat, entry.client_id) == (7, 2, 1, "x")
    assert (entry.at, entry.payload.move) == (datetime(2027, 1, 1, microsecond=5, tzinfo=UTC), "d2")


@pytest.mark.parametrize(
    ("damage", "finding"),
    [({"compressed": b"x"}, "cannot be read"), ({"moves": [["1:Sa2"]]}, "list of moves differs")],
)
def test_a_damaged_pack_is_caught(damage, finding):
    packing.pack(table_id := resigned().id)
    Pack.objects.update(**damage)
    assert finding in verify(table_id)[0]


def test_tidy_packs_what_has_ended_and_leaves_a_damaged_log_alone():
    sound, damaged, _running = resigned(), resigned(), Party().play("Sa1")
    QuerySet(Entry).filter(table=damaged.id, number=5).update(data={"what": 1})
    call_command("tidy", stdout=StringIO())
    assert [pack.table_id for pack in Pack.objects.all()] == [sound.id]
    assert damaged.table.log.count() == damaged.table.log_length
    assert not Table.objects.filter(awaits_packing=True).exists()


@pytest.mark.django_db(transaction=True)
def test_the_worker_packs_games_a_while_after_their_end(time_machine, monkeypatch):
    monkeypatch.setattr(packing, "_GAMES_A_JOB", 1)
    time_machine.move_to(datetime.now(UTC))
    older = {resigned().id, resigned().id}
    packing.schedule()
    assert not Job.objects.exists()
    time_machine.shift(packing.LEFT_FOR)
    time_machine.shift(1)
    resigned()
    packing.schedule()
    packing.schedule()
    assert Job.objects.count() == 1
    work(time_machine)
    assert {pack.table_id for pack in Pack.objects.all()} == older
    assert not Job.objects.exists()


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("run", [async_to_sync(packing.PACK.run), partial(call_command, "tidy")])
def test_a_game_that_cannot_be_packed_holds_up_no_other(run, monkeypatch):
    monkeypatch.setattr(packing, "LEFT_FOR", timedelta())
    stuck, sound = resigned(), resigned()
    Pack.objects.create(table_id=stuck.id, compressed=b"", moves=[])
    with pytest.raises(ExceptionGroup):
        run()
    assert list(packing.unpacked()) == [stuck.id]
    assert Pack.objects.filter(table=sound.id).exists()
