"""What becomes of ratings and blocks when a person is deleted or merged. Results follow seats."""

from typing import Any

from icehouse.people.models import Person
from icehouse.rivals import blocks, ratings


def person_deleted(person: Person, **_: Any) -> None:
    """Results and ratings stay, under no name, because the opponents' rest on them."""
    blocks.forget(person)


def person_merged(guest: Person, heir: Person, **_: Any) -> None:
    ratings.adopt(guest, heir)
    blocks.pass_on(guest, heir)
