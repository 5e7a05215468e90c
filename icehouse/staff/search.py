"""Finding tables by an id, a link or a player's name, and people by their names."""

import re
from urllib.parse import unquote

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from icehouse.lib.refusals import Missing
from icehouse.lib.text import printable
from icehouse.people.models import NAME_LENGTH, Person, search_key
from icehouse.people.names import are_restricted
from icehouse.tables.models import Seat, Table

_LONGEST_LINK = 2000
_TABLE_ID = re.compile(r"(?<![a-z0-9])[a-z0-9]{12}(?![a-z0-9])")
_SECRET = re.compile(r"[0-9a-f]{24}")


def table_named(text: str) -> str | None:
    """The id of the table that some pasted text names, by itself or in a link."""
    ids = _TABLE_ID.findall(unquote(text[:_LONGEST_LINK]).lower())
    return Table.objects.filter(pk__in=ids).values_list("id", flat=True).first()


def name_in(text: str) -> str:
    """What was typed, fit for an address. Raises `Missing` for a link, which may hold a secret."""
    text = printable(text[:_LONGEST_LINK])
    path = unquote(text).lower()
    if "://" in path or len(text) > NAME_LENGTH or _SECRET.search(path):
        raise Missing(_("That is neither a player's name nor a link to a table on this site."))
    return text


def called(term: str) -> Q:
    """People whose names hold every word of `term`, whatever the case and accents."""
    words = search_key(term).split()
    shown = Q(*(Q(name_key__contains=word) for word in words)) if words else Q(name=term)
    return shown | Q(typed_name__icontains=term) if are_restricted() else shown


def matching(tables: QuerySet[Table], term: str) -> QuerySet[Table]:
    """The table with this id, or else those where someone so called sits."""
    if not term:
        return tables
    if table_id := table_named(term):
        return tables.filter(pk=table_id)
    seats = Seat.objects.filter(person__in=Person.objects.filter(called(term)))
    return tables.filter(pk__in=seats.values("table_id"))
