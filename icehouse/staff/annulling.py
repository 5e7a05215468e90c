"""Annulling games, or restoring them, after a preview of what would change."""

from collections.abc import Sequence
from datetime import UTC, datetime, time
from functools import partial
from typing import Any

from django import forms
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from icehouse.clubs.models import Event
from icehouse.lib.refusals import Invalid
from icehouse.lib.text import number_in
from icehouse.people.models import Person
from icehouse.rivals import annulling
from icehouse.rivals.models import Outcome
from icehouse.rivals.selectors import WinLoss
from icehouse.staff.access import require_impartial
from icehouse.staff.deeds import Deed, ask, keep_reason
from icehouse.staff.labels import game_title
from icehouse.staff.pages import admin_page, table_row
from icehouse.tables.models import Seat, Status, Table
from icehouse.tables.presenters.labels import person_name
from icehouse.tables.services.moderation import annul_tables, require_result

#: Their ids go in an address. `icehouse annul` takes any number.
MOST_AT_ONCE = 500
_SHIFTS_SHOWN = 30


class _PeriodForm(forms.Form):
    since, until = (
        forms.DateField(
            label=label, required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
        )
        for label in (gettext_lazy("From"), gettext_lazy("Until"))
    )


def preview_url(table_ids: Sequence[str], *, undo: bool = False, **origin: object) -> str:
    """`origin` is the `case` or the `person` whose page it returns to."""
    query = {"tables": " ".join(table_ids)} | {key: each for key, each in origin.items() if each}
    return reverse("admin:restore" if undo else "admin:annul", query=query)


def title_of(count: int, *, undo: bool) -> str:
    if undo:
        title = ngettext("Restore %(count)d game", "Restore %(count)d games", count)
    else:
        title = ngettext("Annul %(count)d game", "Annul %(count)d games", count)
    return title % {"count": count}


def annul(request: HttpRequest, *, annulled: bool) -> HttpResponse:
    """The address names the tables, so that what is done is what was previewed."""
    asked = [each for each in request.GET.get("tables", "").split() if each.isalnum()]
    if len(asked) > MOST_AT_ONCE:
        raise Invalid(_too_many())
    if without := request.POST.get("without"):
        keep_reason(request)
        origin = {key: request.GET.get(key) for key in ("case", "person")}
        rest = [each for each in asked if each != without]
        return redirect(preview_url(rest, undo=not annulled, **origin))
    finished = Table.objects.filter(pk__in=asked, status=Status.OVER).order_by("ended_at")
    tables = list(finished.exclude(annulled=annulled).prefetch_related("seats"))
    require_impartial(request, {seat.person_id for t in tables for seat in t.seating.values()})
    for table in tables:
        require_result(table)

    def do(admin: Person, reason: str) -> bool:
        return annul_tables((each.id for each in tables), admin, reason, annulled=annulled) > 0

    if annulled:
        effect = _(
            "Records and ratings become what they would have been without these games, for later "
            "opponents too. The logs stay, the players are told, and you can undo it."
        )
    else:
        effect = _("Records and ratings become what they were, and the players are told.")
    act = Deed(title_of(len(tables), undo=not annulled), effect, do)
    preview = partial(_preview, tables, annulled)
    return ask(request, act, *_way_back(request, finished), "staff/annul.html", preview)


def _way_back(request: HttpRequest, tables: QuerySet[Table]) -> tuple[str, str]:
    if person := Person.objects.filter(pk=number_in(request.GET.get("person", "")) or 0).first():
        return reverse("admin:people_person_change", args=[person.pk]), person_name(person)
    if table := tables.first():
        return reverse("admin:tables_table_change", args=[table.id]), table.id
    return reverse("admin:tables_table_changelist"), _("Tables")


def choose_period(request: HttpRequest, person_id: int) -> HttpResponse:
    """Leads to the preview of a person's rated games that ended in a period."""
    person = get_object_or_404(Person, pk=person_id)
    form = _PeriodForm(request.GET if "act" in request.GET else None)
    case, undo = request.GET.get("case"), request.GET.get("act") == "restore"
    if form.is_valid():
        games = _rated_games(person, form).filter(annulled=undo)
        ids = list(games.values_list("pk", flat=True)[: MOST_AT_ONCE + 1])
        if 0 < len(ids) <= MOST_AT_ONCE:
            return redirect(preview_url(ids, undo=undo, case=case, person=person.pk))
        form.add_error(None, _too_many() if ids else _("They have no such game in that period."))
    context = {
        "title": _("Annul or restore rated games of %(name)s") % {"name": person_name(person)},
        "form": form,
        "case": case,
        "back": reverse("admin:people_person_change", args=[person.pk]),
        "origin": person_name(person),
        "has_annulled": _rated_games(person).filter(annulled=True).exists(),
    }
    return admin_page(request, "staff/annul_period.html", context)


def _rated_games(person: Person, period: forms.Form | None = None) -> QuerySet[Table]:
    selves = person.selves()
    seats = Seat.objects.filter(Q(person__in=selves) | Q(former_person__in=selves))
    days = period.cleaned_data if period else {}
    if since := days.get("since"):
        seats = seats.filter(ended_at__gte=datetime.combine(since, time.min, UTC))
    if until := days.get("until"):
        seats = seats.filter(ended_at__lte=datetime.combine(until, time.max, UTC))
    return Table.objects.filter(pk__in=seats.values("table"), rated=True, status=Status.OVER)


def _too_many() -> str:
    message = _("At most %(most)d games are changed at once. Choose a shorter period.")
    return message % {"most": MOST_AT_ONCE}


def _preview(tables: Sequence[Table], annulled: bool) -> dict[str, Any]:
    ids = [table.id for table in tables]
    shifts, outcomes = annulling.shifts(ids, annulled=annulled), annulling.outcomes(tables)
    shown = shifts[:_SHIFTS_SHOWN]
    people = Person.objects.select_related("heir").in_bulk(
        [*outcomes, *(each.person_id for each in shown)]
    )
    names = {pk: person_name(person.heir or person) for pk, person in people.items()}
    return {
        "is_annulling": annulled,
        "rows": [table_row(table) for table in tables],
        "shifts": [(names[each.person_id], game_title(each.game), each) for each in shown],
        "more_shifts": len(shifts) - len(shown),
        "records": [
            (names[pk], WinLoss(*(went[each] for each in Outcome.values)))
            for pk, went in sorted(outcomes.items(), key=lambda pair: -pair[1].total())
        ],
        "events": Event.objects.filter(pairings__table__in=ids).distinct(),
    }
