"""Finding tables by an id, a link or a player's name."""

import re
from urllib.parse import unquote

from django.db import connection
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from icehouse.lib.refusals import Missing
from icehouse.lib.text import printable
from icehouse.people.models import NAME_LENGTH
from icehouse.tables.models import Seat, Table

_LONGEST_LINK = 2000
_ID_IN_PATH = re.compile(r"(?<=/)[a-z0-9]{12}(?![a-z0-9])")
_SECRET = re.compile(r"[0-9a-f]{24}")
_LAST_CHARACTER = chr(0x10FFFF)


def search_term(text: str) -> str:
    """What was typed, fit for an address: a link may be an invite, so only its table's id is kept.

    Raises `Missing` for text that names no table and may be a secret.
    """
    text = printable(text[:_LONGEST_LINK])
    path = unquote(text).lower()
    if table := Table.objects.filter(pk__in=_ID_IN_PATH.findall(path)).only("id").first():
        return table.id
    if "://" in path or len(text) > NAME_LENGTH or _SECRET.search(path):
        raise Missing(_("That is neither a player's name nor a link to a table on this site."))
    return text


def matching(tables: QuerySet[Table], term: str) -> QuerySet[Table]:
    """The table with this id, or else those where a player's name begins so.

    Only if no name does are the middles of names tried, since no index can help with those.
    """
    if not (key := term.casefold()):
        return tables
    if Table.objects.filter(pk=key).exists():
        return tables.filter(pk=key)
    seats = _names_beginning(key)
    if not seats.exists():
        seats = Seat.objects.filter(name_key__contains=key)
    return tables.filter(pk__in=seats.values("table_id"))


def _names_beginning(key: str) -> QuerySet[Seat]:
    # SQLite's LIKE uses no index, and PostgreSQL's ranges follow the locale, not the letters.
    if connection.vendor == "sqlite":
        return Seat.objects.filter(name_key__range=(key, key + _LAST_CHARACTER))
    return Seat.objects.filter(name_key__startswith=key)
