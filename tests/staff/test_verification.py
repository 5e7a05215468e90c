from io import StringIO
from random import Random

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.models import QuerySet

import games
from games import Position
from icehouse.staff import verification, views
from icehouse.staff.verification import verify
from icehouse.tables.models import Entry, Offer, Table
from icehouse.tables.services import endings, moderation, moves, seating
from tests.benchmarks.history import fill
from tests.staff.admins import LIST, act, agree, eventful, page, plain, staff
from tests.support.tables import Party

pytestmark = pytest.mark.django_db


def row(**fields):
    return lambda party: Table.objects.filter(pk=party.id).update(**fields)


def entry(number, **changes):
    """Change an entry's data behind the model's back."""

    def corrupt(party):
        stored = QuerySet(Entry).filter(table=party.id, number=number)
        stored.update(data=stored.get().data | changes)

    return corrupt


def without(number):
    return lambda party: QuerySet(Entry).filter(table=party.id, number=number).delete()


def not_json_of_a_position(party):
    with connection.cursor() as cursor:
        cursor.execute("UPDATE tables_table SET stored_position = '[]' WHERE id = %s", [party.id])


START = Position.start(games.game("ambush")).dump()

# Entries 5 and 6 are the moves, 7 is the resignation, and 8 the result.
CORRUPTIONS = {
    "position": (row(stored_position=START), "stored position differs"),
    "unreadable position": (not_json_of_a_position, "stored position differs"),
    "winners": (row(winners=[1]), "stored result differs"),
    "status": (row(status="playing"), "stored result differs"),
    "ending": (row(ending="timeout"), "stored result differs"),
    "turn": (row(turn=7), "count of turns differs"),
    "ply": (row(ply=1), "count of turns differs"),
    "turns": (row(turns=3), "count of turns differs"),
    "events": (row(stored_events=[]), "last turn differs"),
    "earlier events": (row(stored_earlier=[["tie", {"say": "?"}, {}]]), "last turn differs"),
    "last moves": (row(last_moves=["1:Sa1"]), "last turn differs"),
    "sealed": (row(sealed=[[1, "Sa1"]]), "sealed moves differ"),
    "game": (row(game="chess"), "Entry 1: The rules refuse it"),
    "short length": (row(log_length=7), "does not end where"),
    "gap": (without(3), "Entry 3 is missing"),
    "lost end": (without(8), "Entry 8 is missing"),
    "another move": (entry(6, moves=["2:Sc3"]), "Entry 6: Its position is not"),
    "illegal move": (entry(6, moves=["2:Lc3"]), "Entry 6: The rules refuse it"),
    "no such seat": (entry(6, moves=["7:Sc3"]), "Entry 6: "),
    "garbage": (entry(6, moves=17), "Entry 6: It cannot be read"),
    "logged position": (entry(5, position=START), "Entry 5: Its position is not"),
    "logged result": (entry(8, winners=[1]), "Entry 8: Its result is not"),
}


@pytest.mark.parametrize(("corrupt", "finding"), CORRUPTIONS.values(), ids=CORRUPTIONS)
def test_a_corrupt_game_is_caught_and_can_still_be_looked_up(reviewer, corrupt, finding):
    party = Party().play("Sa1 Sb2 1:leave")
    assert verify(party.id) == []
    corrupt(party)
    assert finding in plain(reviewer.post(f"{LIST}{party.id}/verify/", follow=True).text)
    assert party.id in reviewer.get(LIST).text
    assert reviewer.get(f"{LIST}overview/").status_code == 200


def test_a_page_that_cannot_be_drawn_says_what_is_damaged(reviewer):
    party = Party().play("Sa1")
    entry(5, moves=17)(party)
    assert "Entry 5: It cannot be read" in page(reviewer, party)


@pytest.mark.parametrize(
    ("corrupt", "finding"),
    [
        (row(sealed=[]), "The stored sealed moves differ from the log's."),
        (entry(7, move="c2"), "Entry 9: Its moves are not the ones that were sealed."),
        (entry(10, move="h8"), "Entry 10: The rules refuse the sealed move."),
    ],
)
def test_corrupt_sealed_moves_are_caught(corrupt, finding):
    party = Party("antshouse").play("1:Ad1 2:Ad8 1:d2 2:d7 1:d3")
    corrupt(party)
    assert verify(party.id) == [finding]


def test_every_way_that_a_table_goes_is_sound():
    opening = [Position.start(games.game("antshouse")).play({1: "Ad1"})]
    for turn in {2: "Ad8"}, {1: "d2", 2: "d7"}:
        opening.append(opening[-1].position.play(turn))
    Party("antshouse", opening=opening).play("1:d3")
    eventful()
    endings.abort((aborted := Party()).id, aborted[2])
    for finish in [
        lambda party: moderation.abort_table(party.id, staff("boss"), "A reason"),
        lambda party: agree(party, Offer.DRAW),
    ]:
        finish(Party("antshouse").play("1:Ad1 2:Ad8 1:d2"))
    endings.cancel((cancelled := Party(present=1)).id, cancelled[1])
    early = Party("antshouse", seats=4, present=2)
    seating.start_early(early.id, early[1])
    fill(30, whole_share=0)
    assert {table.id: faults for table in Table.objects.all() if (faults := verify(table.id))} == {}


def open_round():
    return Party("antshouse", options={"weapons": "open"}).play("1:Ad1 2:Ad8 1:d2 2:d7 1:Cd4")


def test_every_way_that_a_round_with_fixed_steps_ends_is_sound():
    for finish in [
        lambda party: party.play("2:pass 1:d3"),
        lambda party: party.play("1:leave"),
        lambda party: moderation.abort_table(party.id, staff("boss"), "A reason"),
        lambda party: agree(party, Offer.DRAW),
    ]:
        party = open_round()
        assert verify(party.id) == []
        finish(party)
        assert verify(party.id) == []


def test_corrupt_fixed_steps_are_caught():
    party = open_round()
    row(sealed=[[1, "d2"], [2, "c7"]])(party)
    assert verify(party.id) == ["The stored sealed moves differ from the log's."]
    party.play("2:pass")
    assert verify(party.id) == ["Entry 11: Its moves are not the ones that were sealed."]


@pytest.mark.parametrize("weapons", ["sealed", "open"])
@pytest.mark.parametrize("seed", range(4))
def test_a_game_of_four_is_sound_at_every_step(seed, weapons):
    rng, party = Random(seed), Party("antshouse", seats=4, options={"weapons": weapons})
    for _ in range(30):
        table = party.table
        if table.has_ended:
            break
        seat = rng.choice(table.position.remaining)
        if rng.random() < 0.08:
            party.play(f"{seat}:leave")
        elif seat in table.waiting:
            party.play(f"{seat}:{rng.choice(list(table.position.menu(seat).moves()))}")
        elif rng.random() < 0.3 and not table.position.fixed_seats:
            moves.unseal(party.id, party[seat], table.turn)
        assert verify(party.id) == []


def test_a_move_made_while_verifying_is_no_fault(monkeypatch):
    party, read_log = Party().play("Sa1"), verification.read_log

    def read_late(table):
        party.play("Sb2")
        return read_log(table)

    monkeypatch.setattr(verification, "read_log", read_late)
    assert verify(party.id) == []
    assert party.table.ply == 2


def test_the_list_action_names_the_damaged_and_counts_the_sound(reviewer, monkeypatch):
    ids = [Party().id for _ in range(3)]
    Table.objects.filter(pk=ids[0]).update(turn=5)
    report = plain(act(reviewer, "verify", *ids, follow=True).text)
    assert f"{ids[0]} : The stored count" in report
    assert "2 tables verified" in report
    monkeypatch.setattr(views, "MOST_VERIFIED_AT_ONCE", 2)
    assert "run icehouse verify" in act(reviewer, "verify", *ids, follow=True).text


def test_the_command_names_the_damaged_tables_and_fails():
    sound, damaged, out = Party().play("Sa1"), Party().play("Sa1"), StringIO()
    call_command("verify", stdout=out)
    assert "Tables verified: 2." in out.getvalue()
    row(stored_position=START)(damaged)
    with pytest.raises(CommandError, match="1 of 2") as failure:
        call_command("verify", stdout=out)
    assert failure.value.returncode == 1
    assert f"{damaged.id}: The stored position differs" in out.getvalue()
    assert sound.id not in out.getvalue()
    call_command("verify", sound.id, stdout=out)
    with pytest.raises(CommandError, match="no such table: nonsense"):
        call_command("verify", "nonsense")
