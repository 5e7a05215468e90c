"""The lock by which changes to one person take turns."""

from icehouse.people.models import Person


def lock_person(person: Person) -> Person:
    """In a transaction. Returns them as they are now, which their request may not have seen."""
    return Person.objects.select_for_update(no_key=True).get(pk=person.pk)
