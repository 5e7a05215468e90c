"""A table's page, its verification, and the overview. `TableAdmin` routes and guards them."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from icehouse.lib.text import number_in
from icehouse.staff import evidence, statistics
from icehouse.staff.charts import charts
from icehouse.staff.labels import ending_label, game_title
from icehouse.staff.moments import moment_after
from icehouse.staff.pages import admin_page, admins_log, people_in
from icehouse.staff.queue import case_rows
from icehouse.staff.timeline import timeline
from icehouse.staff.verification import verify
from icehouse.tables.models import Kind, Table
from icehouse.tables.payloads import DAMAGE
from icehouse.tables.presenters.labels import person_name, result_headline, terms
from icehouse.tables.selectors import find_table

#: More would keep a request busy for minutes.
MOST_VERIFIED_AT_ONCE = 100
ENTRIES_A_PAGE = 300


@require_safe
def table_page(request: HttpRequest, table_id: str) -> HttpResponse:
    table = find_table(table_id)
    context: dict[str, Any] = {
        "table": table,
        "title": _("%(game)s, table %(id)s") % {"game": game_title(table.game), "id": table.id},
        "cases": case_rows(table.cases.order_by("-opened_at")),
    }
    try:
        return admin_page(request, "staff/table.html", context | _story(request, table))
    except DAMAGE:
        if not (faults := verify(table.id)):
            raise
        return admin_page(request, "staff/damaged.html", context | {"faults": faults})


def _story(request: HttpRequest, table: Table) -> dict[str, Any]:
    log = admins_log(request, table)
    last = log[-1].number
    picked = _number(request, "entry", last)
    eyes = _number(request, "seat", table.position.seats)
    number = picked or last
    shown = _entries_around(number, last)
    told = [entry for entry in log if entry.number in shown or entry.kind != Kind.CHAT]
    found = evidence.of(request, table, log)
    return {
        "terms": terms(table),
        "result": table.has_ended and result_headline(table),
        "ending": ending_label(table.game, table.ending),
        "previous": Table.objects.filter(rematch=table).values_list("id", flat=True).first(),
        "people": [(person, person_name(person)) for person in people_in(log).values()],
        "evidence": found,
        "lines": [
            (row, found.moves.get(row.number))
            for row in timeline(table, told)
            if row.number in shown
        ],
        "earlier": shown[0] - 1,
        "later": shown.stop if shown.stop <= last else None,
        "moment": moment_after(table, log, number, eyes),
        "number": number,
        "before": max(1, number - 1),
        "after": number + 1 if number + 1 < last else None,  # With no entry picked, it follows.
        "last": last,
        "eyes": eyes,
    }


def _entries_around(number: int, last: int) -> range:
    """The page of the timeline that holds an entry. The last is the longest, and so never bare."""
    pages = Paginator(range(1, last + 1), ENTRIES_A_PAGE, orphans=ENTRIES_A_PAGE - 1)
    page = pages.get_page((number - 1) // ENTRIES_A_PAGE + 1)
    return range(page.start_index(), page.end_index() + 1)


def _number(request: HttpRequest, name: str, highest: int) -> int | None:
    """A number from 1 to `highest` in the address. Anything else means the default."""
    number = number_in(request.GET.get(name, ""))
    return number if number and number <= highest else None


@require_POST
def verify_table(request: HttpRequest, table_id: str) -> HttpResponse:
    verify_selection(request, Table.objects.filter(pk=find_table(table_id).id))
    return redirect("admin:tables_table_change", table_id)


def verify_selection(request: HttpRequest, tables: QuerySet[Table]) -> None:
    """Verify some tables, and leave what was found as messages."""
    ids = list(tables.values_list("id", flat=True)[: MOST_VERIFIED_AT_ONCE + 1])
    if len(ids) > MOST_VERIFIED_AT_ONCE:
        message = _(
            "The most tables verified here at once is %(limit)d. For more, run %(command)s."
        )
        blanks = {"limit": MOST_VERIFIED_AT_ONCE, "command": "icehouse verify"}
        messages.warning(request, message % blanks)
        return
    sound = 0
    for table_id in ids:
        if faults := verify(table_id):
            url = reverse("admin:tables_table_change", args=[table_id])
            finding = format_html('<a href="{}">{}</a>: {}', url, table_id, " ".join(faults))
            messages.error(request, finding)
        else:
            sound += 1
    if sound:
        message = ngettext(
            "%(count)d table verified: its position and result follow from its log.",
            "%(count)d tables verified: their positions and results follow from their logs.",
            sound,
        )
        messages.success(request, message % {"count": sound})


@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    periods = {
        "7": _("Past 7 days"),
        "30": _("Past 30 days"),
        "90": _("Past 90 days"),
        "365": _("Past year"),
        "all": _("All time"),
    }
    period = asked if (asked := request.GET.get("days", "")) in periods else "30"
    since = statistics.first_day(int(period)) if period.isdigit() else None
    figures = statistics.by_game(since)
    days = [statistics.first_day(30), *(day for game in figures for day in game.by_day)]
    context = {
        "title": _("Overview"),
        "periods": periods,
        "period": period,
        "attention": statistics.needing_attention(),
        "traffic": statistics.traffic(since),
        "games": [charts(game, since or min(days)) for game in figures],
    }
    return admin_page(request, "staff/overview.html", context)
