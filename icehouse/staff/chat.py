"""Chat as the admin reads and moderates it, wherever its lines are stored.

A new kind of place with a chat needs one more `Chats`, listed in `KINDS`.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, Q, QuerySet, Value
from django.http import HttpRequest
from django.urls import reverse

from icehouse.cases.models import Case
from icehouse.clubs.models import Club, ClubLine
from icehouse.clubs.services import moderation as club_moderation
from icehouse.staff.pages import as_admin_sees
from icehouse.staff.timeline import TimelineRow, timeline
from icehouse.tables.models import Entry, Kind, Table
from icehouse.tables.payloads import DAMAGE
from icehouse.tables.presenters.labels import person_name
from icehouse.tables.services import moderation as table_moderation

LINES_A_PAGE = 30
_CLUB_LINES_A_PAGE = 100
_LINES_BEFORE, _LINES_AFTER = 8, 3

#: The id of a table or a club, and the number of a line there.
Key = tuple[str, int]


class ReviewedLine(NamedTuple):
    """A line as an admin may see it. `staff/chat.html` shows a page of them."""

    number: int
    place: str
    url: str
    at: datetime
    author: str
    text: str
    is_reported: bool
    is_hidden: bool
    #: The page that hides it, or that shows it again.
    act_url: str
    audience: str = ""
    #: Why the text is withheld, if it is.
    secret: str = ""

    @property
    def is_erased(self) -> bool:
        return not (self.text or self.secret)


class Chats(NamedTuple):
    """The chats of one kind of place."""

    #: Every line, as a row with a `person` and an `at`, and the two columns that hold its `Key`.
    rows: QuerySet[Any]
    key: tuple[str, str]
    #: Gives at least those of these lines that exist.
    read: Callable[[HttpRequest, Sequence[Key]], Iterator[tuple[Key, ReviewedLine]]]
    #: Takes a place's id, the admin, a reason, the `number` and whether it is to be `hidden`.
    hide: Callable[..., bool]

    def find(self, request: HttpRequest, place_id: str, number: int) -> ReviewedLine | None:
        return dict(self.read(request, [(place_id, number)])).get((place_id, number))

    def around(self, request: HttpRequest, place_id: str, number: int) -> list[ReviewedLine]:
        """A line, with what was said just before and after it."""
        place, order = self.key
        rows = self.rows.filter(**{place: place_id}).values_list(*self.key)
        before = rows.filter(**{f"{order}__lte": number}).order_by(f"-{order}")[:_LINES_BEFORE]
        after = rows.filter(**{f"{order}__gt": number}).order_by(order)[:_LINES_AFTER]
        keys = sorted([*before, *after])
        found = dict(self.read(request, keys))
        return [found[key] for key in keys if key in found]


def said_by(request: HttpRequest, person_ids: Sequence[int]) -> dict[str, Any]:
    """The context for a page of someone's lines from every chat, the latest first."""
    first, *others = (
        chats.rows.filter(person__in=person_ids)
        .values_list("at", Value(kind), *chats.key)
        .order_by()
        for kind, chats in enumerate(KINDS)
    )
    # A union's columns go by the names of its first part, which is the tables'.
    latest = first.union(*others, all=True).order_by("-at", "-number")
    page = Paginator(latest, LINES_A_PAGE).get_page(request.GET.get("chat"))
    found = [
        dict(chats.read(request, [row[2:] for row in page if row[1] == kind]))
        for kind, chats in enumerate(KINDS)
    ]
    lines = (found[kind].get((place, number)) for _at, kind, place, number in page)
    return {"chat": [line for line in lines if line], "chat_page": page}


def club_chat(request: HttpRequest, club: Club) -> dict[str, Any]:
    """The context for a page of a club's lines, the latest first."""
    lines = _club_lines().filter(club=club).order_by("-pk")
    page = Paginator(lines, _CLUB_LINES_A_PAGE).get_page(request.GET.get("page"))
    return {"chat": [_club_line(line) for line in page], "chat_page": page}


def _read_tables(request: HttpRequest, keys: Sequence[Key]) -> Iterator[tuple[Key, ReviewedLine]]:
    """Read lines through their tables' timelines, so that a secret there is one here."""
    tables = Table.objects.prefetch_related("seats").in_bulk({place for place, _number in keys})
    wanted = Q(kind=Kind.CHAT, number__in={number for _place, number in keys})
    marks = Q(kind__in=[Kind.REPORTED, Kind.MODERATED])
    entries = Entry.objects.filter(wanted | marks, table__in=tables)
    logs = defaultdict(list)
    for entry in entries.select_related("person__heir"):
        logs[entry.table_id].append(entry)
    for table in tables.values():
        with suppress(*DAMAGE):  # The table's own page says what is wrong.
            for row in timeline(table, as_admin_sees(request, table, logs[table.id])):
                if row.kind == Kind.CHAT:
                    yield (table.id, row.number), _table_line(table, row)


def _table_line(table: Table, row: TimelineRow) -> ReviewedLine:
    act = "show" if row.is_hidden else "hide"
    return ReviewedLine(
        number=row.number,
        place=table.id,
        url=reverse("admin:tables_table_change", args=[table.id], query={"entry": row.number}),
        at=row.at,
        author=row.who,
        text=row.quote,
        is_reported=row.is_reported,
        is_hidden=row.is_hidden,
        act_url=reverse("admin:tables_table_moderate", args=[table.id, act, row.number]),
        audience=row.text,
        secret=row.secret,
    )


def _read_clubs(request: HttpRequest, keys: Sequence[Key]) -> Iterator[tuple[Key, ReviewedLine]]:
    for line in _club_lines().filter(pk__in=[number for _place, number in keys]):
        yield (line.club_id, line.pk), _club_line(line)


def _club_lines() -> QuerySet[Any]:
    cases = Case.objects.filter(club=OuterRef("club"), line=OuterRef("pk"))
    return ClubLine.objects.select_related("club", "person").annotate(is_reported=Exists(cases))


def _club_line(line: Any) -> ReviewedLine:
    act = "show" if line.is_hidden else "hide"
    return ReviewedLine(
        number=line.pk,
        place=line.club.name,
        url=reverse("admin:clubs_club_change", args=[line.club_id]),
        at=line.at,
        author=person_name(line.person),
        text=line.words,
        is_reported=line.is_reported,
        is_hidden=line.is_hidden,
        act_url=reverse("admin:clubs_club_moderate", args=[line.club_id, act, line.pk]),
    )


TABLES = Chats(
    Entry.objects.filter(kind=Kind.CHAT),
    ("table", "number"),
    _read_tables,
    table_moderation.hide_line,
)
CLUBS = Chats(ClubLine.objects.all(), ("club", "pk"), _read_clubs, club_moderation.hide_line)
KINDS = [TABLES, CLUBS]
