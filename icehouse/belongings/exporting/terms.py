"""The terms in which `sections` is written."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from icehouse.people.models import Person

Row = dict[str, Any]


class Order(NamedTuple):
    """Whose data is wanted, and who will hold the file."""

    person: Person
    #: The ids of the person, and of the guests who were merged into them.
    selves: Sequence[int]
    #: The site's address.
    site: str
    #: Who asks on their behalf, if anyone does.
    admin: Person | None = None


@dataclass(frozen=True)
class Section:
    """A list in `person.json`. A test requires each column of its model to be named here."""

    name: str
    #: Separated by spaces. One may reach into a related row, as `club__name` does. A column that
    #: points at a person is given as their public id and name.
    shown: str
    withheld: str = ""
    where: Q = field(default_factory=Q)
    #: Gives the rows in the place of `shown`, where they need more care.
    read: Callable[[Order, QuerySet[Any]], Iterable[Row]] | None = None
    #: Whether it may bear on a running game, so that an admin who is playing does not get it.
    may_advise: bool = False
    #: So many rows make one piece of the download, which must take only a few milliseconds.
    at_once: int = 100
