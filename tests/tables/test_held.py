"""A move that is judged on a table in memory has the outcome that it would have under the lock."""

from copy import deepcopy
from datetime import timedelta
from random import Random

import pytest
import time_machine
from django.contrib.sessions.models import Session
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from icehouse.api.tokens import Player
from icehouse.lib import rows
from icehouse.lib.refusals import Conflict, Invalid, Unidentified
from icehouse.live.hub import hub
from icehouse.people import credentials
from icehouse.people.models import CredentialKind, Person
from icehouse.people.sessions import lapsed
from icehouse.tables.clock import TimeControl
from icehouse.tables.models import Ending, Kind, Offer, Pulse, Seat, Table
from icehouse.tables.selectors import uptime
from icehouse.tables.services import chat, holidays, moves, names, offers, presence, timers
from tests.support.rooms import held, random_move, sign_in
from tests.support.tables import Party, attend

pytestmark = pytest.mark.django_db
CLOCK = TimeControl.fischer(60, 1)


def play(party, known, seat, turn, move, *id_, **more):
    return moves.play(party.id, party[seat], turn, move, *id_, held=known, **more)


def stored(table_id):
    row = Table.objects.values().get(pk=table_id)
    return row.pop("revision"), (
        row,
        [*Seat.objects.filter(table=table_id).order_by("pk").values()],
    )


def in_memory(table):
    kept = [table, *table.seating.values()]
    return [{f.attname: getattr(row, f.attname) for f in row._meta.concrete_fields} for row in kept]


def test_a_whole_game_leaves_the_same_rows_either_way_and_each_copy_as_it_was():
    with time_machine.travel(timezone.now(), tick=False):
        unread, locked, rng = Party(clock=CLOCK), Party(clock=CLOCK), Random(0)
        known = held(unread.table)
        while (table := known.table).waiting:
            (seat, move), before = random_move(table, rng), deepcopy(in_memory(table))
            known = known._replace(table=play(unread, known, seat, table.turn, move))
            play(locked, None, seat, table.turn, move)
            assert in_memory(table) == before
    own = {"id", "host_id", "table_id", "person_id", "public_id"}
    for one, other in zip(in_memory(unread.table), in_memory(locked.table), strict=True):
        assert {name for name in one if one[name] != other[name]} <= own
    assert [entry.data for entry in unread.log] == [entry.data for entry in locked.log]


def test_a_move_posted_to_the_api_uses_the_table_that_a_room_holds(client, monkeypatch):
    party = Party().play("Sa1 Sb2")
    known = held(party.table)
    monkeypatch.setattr(hub, "held", {party.id: known}.get)
    token = credentials.issue(CredentialKind.PERSONAL_TOKEN, party.people[1])
    with CaptureQueriesContext(connection) as queries:
        answer = client.post(
            f"/api/v1/tables/{party.id}/moves",
            {"turn": 2, "move": "Sc3", "id": "third"},
            content_type="application/json",
            headers={"authorization": f"Bearer {token}"},
        )
    read = " ".join(each["sql"] for each in queries if each["sql"].startswith("SELECT"))
    assert (answer.json()["turn"], party.table.turn) == (3, 3)
    assert read.count("stored_position") == 1  # To see whether the token has a seat here.
    assert "tables_entry" not in read


def test_a_copy_that_is_behind_loses_nothing_and_refuses_nothing():
    party = Party().play("Sa1 Sb2")
    known = held(party.table)
    chat.speak(party.id, party.people[2], "from another process")
    play(party, known, 1, 2, "Sc3")
    play(party, known, 2, 3, "Sd4")
    assert [entry.kind for entry in party.log[-3:]] == [Kind.CHAT, Kind.PLAYED, Kind.PLAYED]
    assert [entry.number for entry in party.log] == [*range(1, party.table.log_length + 1)]


def test_a_copy_that_is_behind_lets_no_move_through():
    party = Party().play("Sa1 Sb2")
    known = held(party.table)
    party.play("2:leave")
    with pytest.raises(Conflict):
        play(party, known, 1, 2, "Sc3")
    assert "c3" not in party.table.position.as_json()["board"]


def test_a_refusal_is_logged_and_a_resignation_is_taken():
    party = Party().play("Sa1 Sb2")
    with pytest.raises(Invalid):
        play(party, held(party.table), 1, 2, "Sb2")
    assert party.log[-1].kind == Kind.REFUSED
    assert play(party, held(party.table), 1, 2, "leave").ending == Ending.RESIGNED


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("one_device", [False, True])
def test_an_id_is_good_for_one_move(one_device):
    party = Party(one_device=one_device)
    play(party, held(party.table), 1, 0, "Sa1", "once")
    if not one_device:
        party.play("Sb2")
    table = party.table
    with pytest.raises(Conflict, match="id was used"):
        play(party, held(table), 1, table.turn, "Sc3", "once")
    assert party.table.turn == table.turn


@pytest.mark.parametrize("is_held", [True, False])
@pytest.mark.parametrize(
    ("by_token", "end"),
    [
        (False, lambda person: Session.objects.all().delete()),
        (False, lambda person: Session.objects.update(expire_date=timezone.now())),
        (False, lambda person: Person.objects.filter(pk=person.pk).update(password="another")),
        (False, lambda person: Person.objects.filter(pk=person.pk).update(is_active=False)),
        (True, lambda person: Person.objects.filter(pk=person.pk).update(is_active=False)),
        (True, lambda person: credentials.revoke(person, CredentialKind.PERSONAL_TOKEN)),
    ],
)
def test_a_sign_in_that_has_lapsed_plays_no_move(by_token, end, is_held):
    party = Party()
    ann = party.people[1]
    token = credentials.issue(CredentialKind.PERSONAL_TOKEN, ann)
    proof = Player(ann, token).sign_in if by_token else sign_in(party.client(1))
    play(party, held(party.table) if is_held else None, 1, 0, "Sa1", sign_in=proof)
    party.play("Sb2")
    end(ann)
    assert lapsed([proof])
    with pytest.raises(Unidentified, match="revoked" if by_token else "signed out"):
        play(party, held(party.table) if is_held else None, 1, 2, "Sc3", sign_in=proof)
    assert party.table.turn == 2


def test_a_flag_falls_before_a_late_move():
    with time_machine.travel(timezone.now(), tick=False) as time:
        party = Party(clock=CLOCK).play("Sa1 Sb2")
        table = party.table
        time.shift(61)
        Pulse.objects.create(pk=1, at=timezone.now(), downtime=timedelta())
        with pytest.raises(Conflict):
            play(party, held(table), 1, 2, "Sc3")
    assert party.table.ending == Ending.TIMEOUT


def test_an_outage_that_another_process_counted_costs_no_time():
    with time_machine.travel(timezone.now(), tick=False) as time:
        party = Party(clock=CLOCK).play("Sa1 Sb2")
        known = held(party.table)
        time.shift(30)
        Pulse.objects.update(at=timezone.now(), downtime=F("downtime") + timedelta(seconds=30))
        assert play(party, known, 1, 2, "Sc3").clock.left[0] == 61_000


@pytest.mark.django_db(transaction=True)
def test_a_wait_for_another_writer_is_not_charged_to_the_opponent(monkeypatch):
    with time_machine.travel(timezone.now(), tick=False) as time:
        party, waits, update = Party(clock=CLOCK).play("Sa1 Sb2"), [1.5], rows.update

        def update_late(*row):
            time.shift(waits.pop() if waits else 0)
            return update(*row)

        known = held(party.table)
        monkeypatch.setattr(rows, "update", update_late)
        table = play(party, known, 1, 2, "Sc3")
        assert table.clock.read(uptime().now) == (59_500, 60_000)


WRITES = {
    "a look": lambda party: attend("one", party.id, [0], looking=[party[1]]),
    "a coming": lambda party: attend("one", party.id, [party[1]]),
    "showing up": lambda party: presence.show_up(party.table, party[2]),
    "a bot's lease": lambda party: timers.wake(party.id),
    "a postponement": lambda party: timers.postpone(party.id),
    "a clock set back": lambda party: presence._bring_forward(timedelta(hours=-1)),
    "a new name": lambda party: names.rename(party.people[1], "Anna"),
    "a merge": lambda party: names.carry_over(party.people[1], Party().people[1]),
    "a holiday": lambda party: holidays.begin(party.people[1], 2),
    "an offer": lambda party: offers.make(party.id, party[1], Offer.DRAW),
}


@pytest.mark.parametrize("write", WRITES)
def test_every_write_to_a_table_or_its_seats_raises_the_revision(write):
    party = Party("antshouse", 3, bots={3: "easy"}).play("Ad1 Ad8")
    if write == "showing up":
        party = Party(clock=CLOCK)
        Table.objects.filter(pk=party.id).update(first_move_seconds=90)
    revision, before = stored(party.id)
    WRITES[write](party)
    later, changed = stored(party.id)
    assert changed != before
    assert later > revision
