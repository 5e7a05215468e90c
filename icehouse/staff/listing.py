"""The admin's list of tables, from which the other staff pages hang."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.views.main import PAGE_VAR, SEARCH_VAR
from django.core.exceptions import BadRequest
from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict, StreamingHttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.formats import date_format
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext_lazy as _

from icehouse.board.templatetags.board import chip
from icehouse.lib.refusals import Missing
from icehouse.staff import exports, filters, moderation, search, views
from icehouse.staff.access import View, may_moderate, may_review, only
from icehouse.staff.labels import ending_label, game_title
from icehouse.tables.models import Table
from icehouse.tables.presenters.labels import result_headline, seat_name

if TYPE_CHECKING:
    _Admin = admin.ModelAdmin[Table]
else:
    _Admin = admin.ModelAdmin

_MOMENT = "j M Y, H:i"


def _searching(request: HttpRequest, typed: str) -> QueryDict:
    """The list's query for what was typed. A table's id or link sets every filter aside."""
    query = request.GET.copy()
    try:
        if table_id := search.table_named(typed):
            query.clear()
        query[SEARCH_VAR] = table_id or search.name_in(typed)
    except Missing as refusal:
        messages.warning(request, str(refusal))
        query.pop(SEARCH_VAR, None)
    if not typed and SEARCH_VAR not in request.GET:
        del query[SEARCH_VAR]
    return query


class TableAdmin(_Admin):
    """The list of tables. Django's own pages for changing a row are not routed, for anyone."""

    list_display = ["table", "game_name", "players", "state", "turns", "last_move", "created"]
    list_filter = filters.FILTERS
    list_per_page = 50
    ordering = ["-created_at"]
    sortable_by = ["last_move", "created"]
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    actions = ["verify", "export_records", "export_csv"]
    change_list_template = "staff/list.html"

    def get_urls(self) -> list[URLPattern]:
        table, act = "<slug:table_id>/", "<slug:table_id>/moderate/<slug:action>/"
        moderate = self._only(may_moderate, moderation.moderate)
        reading: list[tuple[str, View, str]] = [
            ("", self.changelist_view, "changelist"),
            ("overview/", views.overview, "overview"),
            (table + "change/", views.table_page, "change"),
            (table + "verify/", views.verify_table, "verify"),
        ]
        return [
            *(
                path(route, self._only(may_review, view), name=f"tables_table_{name}")
                for route, view, name in reading
            ),
            path(act, moderate, name="tables_table_moderate"),
            path(act + "<int:subject>/", moderate, name="tables_table_moderate"),
        ]

    def _only(self, allowed: Callable[[Any], bool], view: View) -> View:
        return self.admin_site.admin_view(only(allowed, view))

    def has_view_permission(self, request: HttpRequest, obj: Table | None = None) -> bool:
        return may_review(request.user)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Table | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Table | None = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would filter by any column, and `?sealed__icontains=d2` would tell a secret."""
        return lookup in filters.PARAMETERS

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        tables = super().get_queryset(request).prefetch_related("seats")
        return tables.defer("sealed", "stored_position", "stored_events")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Table], search_term: str
    ) -> tuple[QuerySet[Table], bool]:
        return search.matching(queryset, search_term), False

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        """The search box posts its text, and only a term with no secret gets into the address."""
        if not all(map(str.isalnum, request.POST.getlist(ACTION_CHECKBOX_NAME))):
            raise BadRequest  # PostgreSQL would fail on a NUL among the ticked ids.
        typed = request.POST.get(SEARCH_VAR, request.GET.get(SEARCH_VAR, ""))
        query = _searching(request, typed)
        if SEARCH_VAR not in request.POST and query == request.GET:
            return super().changelist_view(request, {"title": _("Tables")})
        query.pop(PAGE_VAR, None)
        return redirect(f"{request.path}?{query.urlencode()}")

    @admin.display(description=_("table"))
    def table(self, table: Table) -> str:
        return format_html("<code>{}</code>", table.id)

    @admin.display(description=_("game"))
    def game_name(self, table: Table) -> str:
        kind = _("On one device") if table.one_device else _("Rated") if table.rated else ""
        flag = ' <span class="flag">{1}</span>' if kind else ""
        return format_html("{0}" + flag, game_title(table.game), kind)

    @admin.display(description=_("players"))
    def players(self, table: Table) -> str:
        chips = ((chip(seat, seat_name(table, seat)),) for seat in table.seating)
        return format_html_join(" ", "{}", chips)

    @admin.display(description=_("status"))
    def state(self, table: Table) -> str:
        state, aside = table.get_status_display(), ""
        if table.has_ended:
            state, aside = result_headline(table), ending_label(table.game, table.ending)
        return format_html('{0} <span class="quiet">{1}</span>', state, aside)

    @admin.display(description=_("last move"), ordering=F("moved_at").asc(nulls_first=True))
    def last_move(self, table: Table) -> str | None:
        return date_format(table.moved_at, _MOMENT) if table.moved_at else None

    @admin.display(description=_("created"), ordering="created_at")
    def created(self, table: Table) -> str:
        return date_format(table.created_at, _MOMENT)

    @admin.action(description=_("Verify"), permissions=["view"])
    def verify(self, request: HttpRequest, tables: QuerySet[Table]) -> None:
        views.verify_selection(request, tables)

    @admin.action(description=_("Export as game records"), permissions=["view"])
    def export_records(
        self, request: HttpRequest, tables: QuerySet[Table]
    ) -> StreamingHttpResponse:
        return exports.as_records(request, tables)

    @admin.action(description=_("Export as CSV"), permissions=["view"])
    def export_csv(self, request: HttpRequest, tables: QuerySet[Table]) -> StreamingHttpResponse:
        return exports.as_csv(request, tables)
