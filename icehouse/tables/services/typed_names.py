"""Typed names are set aside while the site allows only its own, and come back afterwards.

So no page, picture or message needs to know of the setting: a stored name is always fit to show.
"""

from django.db import transaction

from icehouse.people.locks import lock_person
from icehouse.people.models import Person
from icehouse.people.names import are_restricted, may_have, own_name
from icehouse.tables.services import names


def follow_setting() -> None:
    """Call it as the site starts. What is left by a start that is cut short, the next one does."""
    if are_restricted():
        named = Person.objects.filter(is_placeholder=False, is_name_given=False).exclude(name="")
        named = named.order_by("-suggested_name")  # Those who had one get it before it is taken.
        due = [pk for pk, name in named.values_list("pk", "name") if not may_have(name)]
    else:
        due = list(Person.objects.exclude(typed_name="").values_list("pk", flat=True))
    for person_id in due:
        _swap(person_id)


@transaction.atomic
def _swap(person_id: int) -> None:
    person = lock_person(Person(pk=person_id))
    if person.name and not may_have(person.name, person):
        name = own_name(person.suggested_name, ())
        person.typed_name = person.typed_name or person.name
    elif person.typed_name and not are_restricted():
        person.suggested_name = person.name
        name, person.typed_name = person.name and person.typed_name, ""
    else:
        return  # Another process was quicker.
    names.store(person, name)
    names.spread(person)
