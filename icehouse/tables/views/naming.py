"""The name field of the forms that seat someone. `taken` are the names of those there already."""

from collections.abc import Collection

from django.http import HttpRequest

from icehouse.people.guests import visitor, visitor_or_guest
from icehouse.people.models import Person
from icehouse.people.names import allowed_name, friendly_name, own_name
from icehouse.tables.services import names


def offered_name(request: HttpRequest, taken: Collection[str] = ()) -> str:
    """What to fill the field with: what was typed, the visitor's name, or a friendly default."""
    person = visitor(request)
    return request.POST.get("name") or (person.name if person else "") or friendly_name(taken)


def named_visitor(request: HttpRequest, taken: Collection[str] = ()) -> Person:
    """The visitor, under the name that they posted, if they posted one."""
    typed = request.POST.get("name", "").strip()
    if not ((known := visitor(request)) and known.name):
        typed = own_name(typed, taken)
    person = visitor_or_guest(request, typed)
    if typed and not person.is_blocked:
        names.choose(person, allowed_name(typed, person))
    return person
