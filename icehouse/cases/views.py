"""The page on which anyone reports a game, a person or a study."""

from collections.abc import Iterable

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from icehouse.cases import services
from icehouse.cases.models import Complaint, Quote
from icehouse.cases.services import Subject
from icehouse.guards import limits
from icehouse.lib.refusals import Invalid, Refusal
from icehouse.lib.text import printable
from icehouse.people.guests import visitor, visitor_or_guest
from icehouse.people.submissions import submit_once
from icehouse.rivals.selectors import find_person
from icehouse.tables.presenters import labels
from icehouse.tables.selectors import find_table


class _Note(forms.CharField):
    def to_python(self, value: str | None) -> str:
        """A browser counts a line's end as one character, and sends two."""
        return printable((value or "")[: 4 * services.NOTE_LENGTH])


class ReportForm(forms.Form):
    complaint = forms.ChoiceField(
        label=gettext_lazy("What is wrong?"),
        widget=forms.RadioSelect,
        error_messages={"required": gettext_lazy("Choose what is wrong.")},
    )
    note = _Note(
        label=gettext_lazy("What happened? (optional)"),
        required=False,
        max_length=services.NOTE_LENGTH,
        widget=forms.Textarea({"rows": 4}),
    )

    def __init__(self, request: HttpRequest, subject: Subject) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        fitting = [each for each in Complaint if subject.table_id or each != Complaint.RULING]
        if subject.study_id:
            fitting = [Complaint.ABUSE, Complaint.NAME, Complaint.CHEATING]
        self.fields["complaint"].choices = [(each.value, each.label) for each in fitting]  # type: ignore[attr-defined]


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@submit_once
def report_game(request: HttpRequest, table_id: str) -> HttpResponse:
    table = find_table(table_id)
    about = labels.with_players(table.rules.title, table)
    subject = Subject(table_id=table.id)
    return report_page(request, subject, _("Report this game"), about, table.get_absolute_url())


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@submit_once
def report_person(request: HttpRequest, public_id: str) -> HttpResponse:
    person = find_person(public_id)
    if person == request.user:
        raise Invalid(_("You cannot report yourself."))
    about, back = labels.person_name(person), person.get_absolute_url()
    return report_page(request, Subject(person.pk), _("Report this person"), about, back)


def report_page(
    request: HttpRequest,
    subject: Subject,
    title: str,
    about: str,
    back: str,
    quotes: Iterable[Quote] = (),
) -> HttpResponse:
    if reporter := visitor(request):
        services.require_may_report(reporter)
    form = ReportForm(request, subject)
    status = Invalid.status if form.is_bound else 200
    if form.is_valid():
        try:
            limits.REPORTS.spend_for(request)
            services.report(visitor_or_guest(request), subject, quotes=quotes, **form.cleaned_data)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
            status = refusal.status
        else:
            words = _("Reported to the admin. You will be told when it has been dealt with.")
            messages.success(request, words)
            return redirect(back)
    context = {"title": title, "about": about, "back": back, "form": form}
    return render(request, "cases/report.html", context, status=status)
