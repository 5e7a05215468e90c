"""Carries out what `inventory` states."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import NamedTuple

from django.db import transaction

from icehouse.belongings.inventory import BELONGINGS
from icehouse.belongings.terms import Belonging, OnDelete, OnMerge
from icehouse.people.models import Person


class Holding(NamedTuple):
    """What a person has of one belonging, in words, and what deleting does other than erase it."""

    items: list[str]
    if_deleted: str


def holdings(person: Person) -> list[Holding]:
    """All that the person would miss."""
    found = (
        Holding(list(each.describe(person)), str(each.if_deleted))
        for each in BELONGINGS
        if each.describe
    )
    return [holding for holding in found if holding.items]


def merge(guest: Person, heir: Person) -> None:
    for belonging in BELONGINGS:
        _merge(belonging, guest, heir)
    finish_merging(guest, heir)  # An event may have seated the guest before it heard.


def finish_merging(guest: Person, heir: Person) -> None:
    """Belongings move one at a time, so an outage can leave some with a guest who is no more."""
    for belonging in BELONGINGS:
        due = (r for r in belonging.relations if r.on_merge not in (OnMerge.ASK, OnMerge.STAY))
        if any(relation.rows(guest).exists() for relation in due):
            _merge(belonging, guest, heir)


def _merge(belonging: Belonging, guest: Person, heir: Person) -> None:
    with transaction.atomic() if belonging.is_atomic else nullcontext():
        if belonging.merge:
            belonging.merge(guest, heir)
        # The heir may have been merged in turn, perhaps while that waited for its lock.
        heir = Person.objects.filter(merged_guests=heir).first() or heir
        for relation in belonging.relations:
            if relation.on_merge == OnMerge.MOVE:
                relation.rows(guest).update(**{relation.field: heir})
            elif relation.on_merge == OnMerge.DROP:
                relation.rows(guest).delete()


@contextmanager
def deleting(person: Person) -> Iterator[None]:
    """Around the end of an identity. All that can shares its transaction, so nothing slips in."""
    selves = [*person.merged_guests.all(), person]
    piecemeal = [belonging for belonging in BELONGINGS if not belonging.is_atomic]
    for belonging in piecemeal:
        _delete(belonging, selves)
    with transaction.atomic():
        for belonging in BELONGINGS:
            if belonging.is_atomic:
                _delete(belonging, selves)
        yield
    for belonging in piecemeal:  # An event may have seated them before it heard.
        _delete(belonging, selves)
    _erase(person)


def finish_deleting(person: Person) -> None:
    """All of it again: a crash may have cut it short, and earlier releases did less."""
    selves = [*person.merged_guests.all(), person]
    for belonging in BELONGINGS:
        with transaction.atomic() if belonging.is_atomic else nullcontext():
            _delete(belonging, selves)
    _erase(person)


def _erase(person: Person) -> None:
    selves = person.selves()
    for belonging in BELONGINGS:
        if belonging.erase:
            belonging.erase(selves)


def _delete(belonging: Belonging, selves: list[Person]) -> None:
    for person in selves:
        if belonging.delete:
            belonging.delete(person)
        for relation in belonging.relations:
            if relation.on_delete == OnDelete.ERASE:
                relation.rows(person).delete()
