"""The terms in which `inventory` is written."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from django.db.models import Model, QuerySet
from django.utils.functional import Promise

from icehouse.people.models import Person


class OnMerge(Enum):
    """What becomes of a guest's rows when they sign in as someone else, their heir."""

    #: Every row is pointed at the heir.
    MOVE = auto()
    #: The belonging's `merge` gives them to the heir, and settles those of which both have one.
    COMBINE = auto()
    #: They could open or spy on the account, so they wait, unused, until its owner claims them.
    ASK = auto()
    #: They are history that is never rewritten. Readers follow `Person.heir`.
    STAY = auto()
    #: Every row is deleted.
    DROP = auto()


class OnDelete(Enum):
    """What becomes of a person's rows when they delete their identity."""

    #: Every row is deleted.
    ERASE = auto()
    #: Other people's history rests on them, so they stay, without their name or words.
    KEEP = auto()


@dataclass(frozen=True)
class Relation:
    """One foreign key to `Person`."""

    model: type[Model]
    field: str
    on_merge: OnMerge
    on_delete: OnDelete
    #: Whether the rows are the person's own data, as opposed to a secret or someone else's.
    #: If so, `exporting/sections.py` says which of their columns go into the download.
    exported: bool

    def __str__(self) -> str:
        return f"{self.model._meta.label}.{self.field}"

    def rows(self, person: Person) -> QuerySet[Any]:
        return self.model._base_manager.filter(**{self.field: person})


@dataclass(frozen=True)
class Belonging:
    """One kind of thing that a person can have."""

    relations: Sequence[Relation]
    #: Each runs before the relations' own `MOVE`, `DROP` or `ERASE`, and must be safe to repeat.
    merge: Callable[[Person, Person], None] | None = None
    delete: Callable[[Person], object] | None = None
    #: Takes their words out of the rows that are kept, once the identity has ended.
    erase: Callable[[Collection[int]], object] | None = None
    #: What this person has of it, in their words. Nothing, if they would not miss it.
    describe: Callable[[Person], Iterable[str]] | None = None
    #: What deleting does to that, in a sentence for the person.
    if_deleted: str | Promise = ""
    #: If not, its functions lock one table at a time, each in a transaction of its own.
    is_atomic: bool = True
