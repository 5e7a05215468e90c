"""Games that ended under a release have the results that they would be given now."""

from itertools import product

import pytest

from games import Position, game, records
from icehouse.accounts.services import delete_identity
from icehouse.people.guests import new_guest
from icehouse.rivals.models import Result
from icehouse.rivals.selectors import records_against, records_by_game, records_by_level
from icehouse.tables.selectors import find_table
from icehouse.tables.services import endings, moves, opening
from tests.rivals.games import between, upgrade_results

pytestmark = pytest.mark.django_db(transaction=True)


def lose_to(person, level, given=()):
    plan = opening.Plan(Position.start(game("ambush")), host_seat=1, bots={2: level}, opening=given)
    endings.resign(opening.open_table(person, plan).id, person.pk)


def beat_two(person, *levels):
    bots = dict(enumerate(levels, 2))
    plan = opening.Plan(Position.start(game("antshouse"), 3), host_seat=1, bots=bots)
    table = opening.open_table(person, plan)
    for seat in bots:
        moves.play_for_bot(table.id, seat, find_table(table.id).turn, "leave")


def stored():
    fields = [field.name for field in Result._meta.fields if not field.primary_key]
    return list(Result.objects.order_by("table", "seat", "opponent").values(*fields))


def test_results_take_over_meetings_and_levels(ann, bob):
    cleo, gone = new_guest("Cleo"), new_guest("Gone")
    between(ann, bob).play("2:leave")
    between(ann, bob, cleo, game="antshouse").play("3:leave 2:leave")
    for person, level in product((ann, gone), ("easy", "easy", "hard")):
        lose_to(person, level)
    lose_to(ann, "medium", given=records.follow(Position.start(game("ambush")), "Sa1 Sa6").turns)
    beat_two(ann, "easy", "easy")
    beat_two(ann, "easy", "hard")
    delete_identity(gone)
    written = stored()

    upgrade_results()

    assert stored() == written
    assert records_against(bob.pk, [ann.pk, cleo.pk]) == {ann.pk: (0, 0, 2), cleo.pk: (0, 0, 0)}
    assert records_by_game(ann) == {
        ("ambush", False): (1, 0, 0),
        ("ambush", True): (0, 0, 4),
        ("antshouse", False): (1, 0, 0),
        ("antshouse", True): (2, 0, 0),
    }
    assert records_by_level(ann.pk) == {
        ("ambush", "easy"): (0, 0, 2),
        ("ambush", "hard"): (0, 0, 1),
        ("antshouse", "easy"): (1, 0, 0),
    }
    assert records_by_level(gone.pk) == {}
