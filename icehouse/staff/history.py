"""Every admin's acts as one list, from each of the logs that hold some."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from itertools import groupby
from typing import Any, NamedTuple

from django.contrib.admin.models import LogEntry
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet, Value
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from icehouse.cases.models import AdminAct
from icehouse.clubs.models import Act
from icehouse.people.models import Person
from icehouse.staff import acts
from icehouse.staff.clubs import club_act_told
from icehouse.staff.pages import admin_page
from icehouse.study.models import Study
from icehouse.tables.models import Entry, Kind
from icehouse.tables.payloads import Moderated

ACTS_A_PAGE = 50


class Done(NamedTuple):
    """An act in words. `staff/acts.html` shows a page of them."""

    at: datetime
    admin: str
    text: str
    reason: str = ""
    #: Where it was done, and the page of that.
    place: str = ""
    url: str = ""
    #: Whether that is a person's page, which a reviewer cannot open.
    is_on_a_person: bool = False
    #: The same act, done at other places.
    others: Sequence["Done"] = ()


class _Log(NamedTuple):
    rows: QuerySet[Any]
    #: The column of the time.
    at: str
    about: Callable[[Sequence[int]], Q]
    read: Callable[[Any], Done]


@require_safe
def acts_page(request: HttpRequest) -> HttpResponse:
    context = {"title": _("What admins did"), **done(request)}
    return admin_page(request, "staff/history.html", context)


def done(request: HttpRequest, about: Sequence[int] | None = None) -> dict[str, Any]:
    """The context for a page of acts, the latest first: all, or those about these people."""
    first, *others = (
        (log.rows if about is None else log.rows.filter(log.about(about)))
        .values_list(log.at, Value(kind), "id")
        .order_by()
        for kind, log in enumerate(_LOGS)
    )
    latest = first.union(*others, all=True).order_by("-at", "-id")
    page = Paginator(latest, ACTS_A_PAGE).get_page(request.GET.get("acts"))
    found = [
        log.rows.in_bulk([pk for _at, its_kind, pk in page if its_kind == kind])
        for kind, log in enumerate(_LOGS)
    ]
    read = (_LOGS[kind].read(found[kind][pk]) for _at, kind, pk in page)
    return {"acts": list(_gathered(read)), "acts_page": page}


def _gathered(acts_done: Iterable[Done]) -> Iterator[Done]:
    """One press can annul many games."""
    for _alike, run in groupby(acts_done, _likeness):
        first, *others = run
        yield first._replace(others=others)


def _likeness(act: Done) -> object:
    return (act.admin, act.text, act.reason, act.at.date()) if act.place and act.url else act


def on_a_person_or_case(act: AdminAct) -> Done:
    signature = "" if act.kind == "readmit" else acts.signed_by(act.admin)  # A link did that.
    words = act.at, signature, acts.worded(act), act.reason
    if act.case_id:
        return Done(*words, url=reverse("admin:case", args=[act.case_id]))
    if (study_id := act.details.get("study")) and Study.objects.filter(pk=study_id).exists():
        return Done(*words, url=reverse("admin:study_study_change", args=[study_id]))
    if not (act.subject and act.subject.is_active):
        return Done(*words)
    url = reverse("admin:people_person_change", args=[act.subject_id])
    return Done(*words, url=url, is_on_a_person=True)


def _at_a_table(entry: Entry) -> Done:
    act = entry.read(Moderated)
    subject = Person.objects.filter(pk=act.subject).first() if act.subject else None
    url = reverse("admin:tables_table_change", args=[entry.table_id], query={"entry": entry.number})
    text = acts.told(act, subject and (subject.heir or subject))
    return Done(entry.at, acts.signature(entry), text, act.reason, entry.table_id, url)


def _in_a_club(act: Act) -> Done:
    url = reverse("admin:clubs_club_change", args=[act.club_id])
    return Done(
        act.at, acts.signed_by(act.person), club_act_told(act), act.reason, act.club.name, url
    )


def _by_djangos_forms(entry: LogEntry) -> Done:
    """Grants of access, and groups. Earlier releases noted their acts on people here too."""
    text = entry.get_change_message() or str(entry.get_action_flag_display())
    return Done(entry.action_time, acts.signed_by(entry.user), text, place=entry.object_repr)


_LOGS = [
    _Log(
        AdminAct.objects.select_related("admin", "subject"),
        "at",
        lambda ids: Q(subject__in=ids),
        on_a_person_or_case,
    ),
    _Log(
        Entry.objects.filter(kind=Kind.MODERATED).select_related("person"),
        "at",
        lambda ids: Q(data__subject__in=ids),
        _at_a_table,
    ),
    _Log(
        Act.objects.exclude(reason="").select_related("club", "person", "subject"),
        "at",
        lambda ids: Q(subject__in=ids),
        _in_a_club,
    ),
    _Log(
        LogEntry.objects.select_related("user"),
        "action_time",
        lambda ids: Q(content_type__model="person", object_id__in=[str(pk) for pk in ids]),
        _by_djangos_forms,
    ),
]
