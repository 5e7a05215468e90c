"""The queue of cases, and an admin's choice of its weekly mail."""

from typing import Any, NamedTuple

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from icehouse.cases.models import Case, Complaint, DigestReader
from icehouse.flags import words
from icehouse.notices.models import Address
from icehouse.people.guests import require_visitor
from icehouse.staff import digests
from icehouse.staff.labels import game_title
from icehouse.staff.pages import admin_page
from icehouse.tables.presenters.labels import person_name, with_players

CASES_A_PAGE = 50


class CaseRow(NamedTuple):
    """`staff/case_rows.html` shows a list of them. It quotes nothing, so it holds no secret."""

    case: Case
    subject: str
    complaints: list[str]
    signs: list[str]
    reporters: int


def subject_of(case: Case) -> str:
    if case.study_id:
        return _("A study by %(name)s") % {"name": person_name(case.person)}
    if case.line:
        return _("A chat line by %(name)s") % {"name": person_name(case.person)}
    if table := case.table:
        return with_players(game_title(table.game), table)
    return person_name(case.person)


def case_rows(cases: QuerySet[Case]) -> list[CaseRow]:
    found = cases.select_related("person", "table").prefetch_related(
        "table__seats", "reports", "flags"
    )
    return [_row(case) for case in found]


def _row(case: Case) -> CaseRow:
    reports = case.reports.all()
    made = {report.complaint for report in reports}
    return CaseRow(
        case,
        subject_of(case),
        [str(each.label) for each in Complaint if each in made and not case.line],
        [words.title(flag) for flag in case.flags.all()],
        len({report.reporter_id for report in reports}),
    )


@require_http_methods(["GET", "HEAD", "POST"])
def queue(request: HttpRequest) -> HttpResponse:
    admin = require_visitor(request)
    if request.method == "POST":
        digests.subscribe(admin, wanted=request.POST.get("digest") == "on")
        messages.success(request, _("Your choices are saved."))
        return redirect(request.get_full_path())
    is_closed = "closed" in request.GET
    closed = Case.objects.exclude(closed_at=None).order_by("-closed_at", "-pk")
    pages = Paginator(closed if is_closed else Case.objects.waiting(), CASES_A_PAGE)
    page = pages.get_page(request.GET.get("page"))
    cases: Any = page.object_list
    context = {
        "title": _("Cases"),
        "is_closed": is_closed,
        "cases": case_rows(cases),
        "page": page,
        "mail_is_on": settings.MAIL_IS_ON,
        "address": Address.objects.filter(person=admin, is_verified=True).first(),
        "has_digest": DigestReader.objects.filter(person=admin).exists(),
    }
    return admin_page(request, "staff/queue.html", context)
