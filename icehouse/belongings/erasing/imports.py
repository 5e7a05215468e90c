"""The records that they imported, and their name in anybody's import of a game played here."""

import re
from collections import defaultdict
from collections.abc import Collection

from icehouse.belongings import logs
from icehouse.people.models import Person
from icehouse.study.models import SavedGame

_SITE_TAG = re.compile(r'^\[Site "[^"]*/t/(\w+)"\]$', re.MULTILINE)


def delete_own(person: Person) -> None:
    """Two people who import one record share it, so it goes with the last of them."""
    theirs = SavedGame.objects.filter(imports__person=person, has_unknown_owner=False)
    for game in theirs.only("id"):
        if not game.imports.exclude(person=person).exists():
            game.delete()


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
