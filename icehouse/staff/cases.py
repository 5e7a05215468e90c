"""A case's page: what was reported or flagged, the evidence, the acts that fit, and closing it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from django import forms
from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from icehouse.cases import services
from icehouse.cases.models import Case, Complaint, Flag, Report
from icehouse.flags import signs, words
from icehouse.people.guests import require_visitor
from icehouse.people.models import Person
from icehouse.staff import activity, chat, evidence, history, kept_lines, studies
from icehouse.staff.access import may_moderate, require_impartial
from icehouse.staff.annulling import MOST_AT_ONCE, preview_url, title_of
from icehouse.staff.deeds import ReasonForm, carry_out, case_title, last_reason
from icehouse.staff.pages import admin_page, admins_log, table_row, table_rows
from icehouse.staff.queue import subject_of
from icehouse.staff.sanctions import standing_of
from icehouse.tables.models import Seat, Table
from icehouse.tables.payloads import DAMAGE
from icehouse.tables.presenters.labels import person_name

_REPORTS_SHOWN = 100
#: The acts on a person that fit each complaint, beside a warning and a block, which fit any.
_FITTING: dict[str, set[str]] = {
    Complaint.CHEATING: {"bar", "annul"},
    Complaint.THROWING: {"bar", "annul"},
    Complaint.STALLING: {"bar"},
    Complaint.NAME: {"rename"},
    Complaint.ABUSE: {"silence"},
    Complaint.RULING: set(),
}


class _CloseForm(ReasonForm):
    seen = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["reason"].label = _("Reason for closing")


@require_http_methods(["GET", "HEAD", "POST"])
def case_page(request: HttpRequest, case_id: int) -> HttpResponse:
    case = get_object_or_404(Case, pk=case_id)
    people = _people(case)
    require_impartial(request, [person.pk for person in people])
    extent = services.extent(case)  # Before the rest is read, so that it claims no more than that.
    form = _CloseForm(initial={"reason": last_reason(request, case)})
    if request.method == "POST":
        if not may_moderate(request.user):
            raise PermissionDenied
        form = _CloseForm(request.POST)
        if carry_out(request, form, partial(services.close, case.pk)):
            return redirect("admin:cases")
    reports = list(case.reports.select_related("reporter").order_by("-pk")[:_REPORTS_SHOWN])[::-1]
    flags = list(case.flags.order_by("pk"))
    complaints = {each.complaint for each in reports} | set(map(_complaint_in, flags))
    reporters = {each.reporter_id for each in reports}
    is_withheld = _withholding(require_visitor(request), case)
    context = {
        "title": subject_of(case),
        "number": case_title(case),
        "case": case,
        "form": form,
        "extent": extent,
        "is_line_withheld": kept_lines.is_withheld(request, case),
        "closings": [history.on_a_person_or_case(act) for act in case.acts.all()],
        "reports": [(each, person_name(each.reporter), is_withheld(each)) for each in reports],
        "flags": list(_flags(flags)),
        "fitting": {act for each in complaints for act in _FITTING[each]},
        "is_about_chat": Complaint.ABUSE in complaints and not (case.line or case.study_id),
        "reporters": reporters,
        "standings": [
            standing_of(each) for each in sorted(people, key=lambda p: p.pk in reporters)
        ],
    }
    return admin_page(request, "staff/case.html", context | _evidence(request, case))


def _complaint_in(flag: Flag) -> Complaint:
    return Complaint.STALLING if flag.sign == signs.STALLING.name else Complaint.THROWING


def _flags(flags: Sequence[Flag]) -> Iterator[dict[str, Any]]:
    """Each with a button for its games, unless an earlier flag has the same."""
    offered: list[tuple[str, str]] = []
    for flag in flags:
        tables = Table.objects.filter(pk__in=flag.table_ids[-MOST_AT_ONCE:]).order_by("pk")
        buttons = []
        # Annulling would take a staller's losses back.
        for undo in (False, True) if "annul" in _FITTING[_complaint_in(flag)] else ():
            if ids := list(tables.filter(annulled=undo).values_list("pk", flat=True)):
                url = preview_url(ids, undo=undo, case=flag.case_id)
                buttons.append((url, title_of(len(ids), undo=undo)))
        yield {
            "title": words.title(flag),
            "sentence": words.sentence(flag),
            "rows": table_rows(tables),
            "buttons": [each for each in buttons if each not in offered],
        }
        offered += buttons


def _people(case: Case) -> Sequence[Person]:
    if case.study_id:
        concerned = Q(pk=case.person_id) | Q(pk__in=case.quotes.values("author"))
        return list(Person.objects.filter(concerned, is_active=True).order_by("pk"))
    if case.line or not case.table:
        return [case.person] if case.person and case.person.is_active else []
    seated = (seat.person for seat in case.table.seating.values() if seat.person)
    return [person for person in (each.heir or each for each in seated) if person.is_active]


def _evidence(request: HttpRequest, case: Case) -> dict[str, Any]:
    if case.study_id:
        earlier = activity.earlier_cases(case.person, but=case) if case.person else []
        return studies.evidence(request, case) | {"cases": earlier}
    if case.line:
        chats, place_id = (
            (chat.TABLES, case.table_id) if case.table_id else (chat.CLUBS, case.club_id)
        )
        around = chats.around(request, str(place_id), case.line)
        earlier = activity.earlier_cases(case.person, but=case) if case.person else []
        return {"chat": around, "line": case.line, "cases": earlier}
    if table := case.table:
        found = {"table": table, "rows": [table_row(table)], "is_game": True}
        try:
            log = admins_log(request, table)
            said = chat.TABLES.around(request, table.id, table.log_length)
            return found | {"evidence": evidence.of(request, table, log), "chat": said}
        except DAMAGE:  # The table's own page says what is wrong.
            return found
    assert case.person
    return activity.of(request, case.person, but=case) | {"is_person": True}


def _withholding(admin: Person, case: Case) -> Callable[[Report], bool]:
    """A note may give advice, or tell a sealed move, so none is read by a player of that game.

    One about a person may be about any game that they had begun, and so may one by a player.
    """
    own = Seat.objects.filter(Q(person=admin) | Q(former_person=admin), ended_at=None)
    shared = Seat.objects.filter(table__in=own.values("table"))
    running = list(shared.values_list("table", "person", "table__created_at"))

    def is_withheld(report: Report) -> bool:
        concerned = {case.person_id, report.reporter_id} - {None}
        return report.reporter_id != admin.pk and any(
            table_id == case.table_id or (person_id in concerned and began < report.at)
            for table_id, person_id, began in running
        )

    return is_withheld
