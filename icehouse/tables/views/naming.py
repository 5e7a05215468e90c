"""The name field of the forms that seat someone."""

from django.http import HttpRequest

from icehouse.people.guests import clean_name, friendly_name, visitor, visitor_or_guest
from icehouse.people.models import Person
from icehouse.tables.services import names


def offered_name(request: HttpRequest) -> str:
    """What to fill the field with: what was typed, the visitor's name, or a friendly default."""
    person = visitor(request)
    return request.POST.get("name") or (person.name if person else "") or friendly_name()


def named_visitor(request: HttpRequest) -> Person:
    """The visitor, under the name that they posted, if they posted one."""
    typed = request.POST.get("name", "").strip()
    person = visitor_or_guest(request, typed)
    if typed and not person.is_blocked:
        names.choose(person, clean_name(typed))
    return person
