"""The records that they imported, and their name in anybody's import of a game played here."""

import re
from collections import defaultdict
from collections.abc import Collection

from games import records
from icehouse.belongings import logs
from icehouse.people.models import Person
from icehouse.study.models import Import, SavedGame

_SITE_TAG = re.compile(r'^\[Site "[^"]*/t/(\w+)"\]$', re.MULTILINE)


def delete_own(person: Person) -> None:
    """Two people who import one record share it, so it goes with the last of them."""
    theirs = SavedGame.objects.filter(imports__person=person, has_unknown_owner=False)
    for game in theirs.only("id"):
        if not game.imports.exclude(person=person).exists():
            _give_up(game)


def _give_up(game: SavedGame) -> None:
    """Where other people's studies rest on it, it becomes theirs, as bare moves."""
    if not (owners := {*game.studies.values_list("owner", flat=True)}):
        game.delete()
        return
    record = records.read_one(game.record)
    moves = (turn.moves for turn in record.turns)
    game.record = records.write(record.position, moves, {}, record.match.fixed, start=record.start)
    game.save(update_fields=["record"])
    Import.objects.bulk_create(Import(person_id=owner, game=game) for owner in owners)


def erase(selves: Collection[int]) -> None:
    seats = defaultdict(list)
    for table_id, number in logs.seats_of(selves):
        seats[table_id].append(number)
    from_a_site = SavedGame.objects.filter(record__contains='[Site "').values_list("pk", "record")
    theirs = [
        (pk, record, seats[site[1]])
        for pk, record in from_a_site.iterator()
        if (site := _SITE_TAG.search(record)) and site[1] in seats
    ]
    for pk, record, numbers in theirs:
        tags = tuple(f'[Seat{number} "' for number in numbers)
        nameless = "\n".join(line for line in record.split("\n") if not line.startswith(tags))
        SavedGame.objects.filter(pk=pk).update(record=nameless)
