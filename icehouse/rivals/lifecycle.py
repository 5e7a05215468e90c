"""What becomes of results, ratings and blocks when a person is merged or deleted."""

from django.db.models import Q

from icehouse.people.models import Person
from icehouse.rivals import blocks, ratings, results
from icehouse.rivals.models import Block
from icehouse.tables.selectors import find_table


def merge_results(guest: Person, heir: Person) -> None:
    """Most results have followed their seats. The rest were handed over, or beside the heir."""
    for table_id in sorted({*guest.results.values_list("table_id", flat=True)}):
        results.rewrite(find_table(table_id, lock=True))
    ratings.adopt(guest, heir)


def leave_ladder(person: Person) -> None:
    """Results stay, since opponents' records rest on them. Nobody's rests on the levels."""
    person.results.exclude(level="").update(level="")


def merge_blocks(guest: Person, heir: Person) -> None:
    """Each block is made again, which declines a challenge that came under the other name."""
    blocks.pass_on(guest, heir)
    theirs = Block.objects.filter(Q(person=heir) | Q(blocked=heir))
    for each in theirs.select_related("person", "blocked"):
        blocks.block(each.person, each.blocked)
