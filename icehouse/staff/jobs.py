"""The admin's list of the jobs that were given up."""

from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.core.exceptions import BadRequest
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from icehouse.jobs import queue
from icehouse.jobs.models import Job
from icehouse.staff.access import may_moderate
from icehouse.staff.read_only import ReadOnlyAdmin


def given_up() -> QuerySet[Job]:
    return Job.objects.filter(due_at=None)


class JobAdmin(ReadOnlyAdmin):
    """The list of jobs. Of a job's arguments it shows only the table."""

    list_display = ["work", "table", "failure", "attempts", "given_up_at"]
    ordering = ["-given_up_at"]
    sortable_by = ()
    show_full_result_count = False
    actions = ["retry"]
    change_list_template = "staff/jobs.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Job]:
        return given_up().order_by(*self.ordering)

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        if not all(map(str.isdecimal, request.POST.getlist(ACTION_CHECKBOX_NAME))):
            raise BadRequest
        context = {"title": _("Failed jobs"), "days_kept": queue.GIVEN_UP_KEPT.days}
        return super().changelist_view(request, context)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return False

    def has_module_permission(self, request: HttpRequest) -> bool:
        return may_moderate(request.user)

    def has_view_permission(self, request: HttpRequest, obj: Job | None = None) -> bool:
        return may_moderate(request.user)

    @admin.display(description=_("job"))
    def work(self, job: Job) -> str:
        return format_html("<code>{}</code>", job.kind)

    @admin.display(description=_("table"))
    def table(self, job: Job) -> str | None:
        if not (table_id := job.arguments.get("table_id")):
            return None
        page = reverse("admin:tables_table_change", args=[table_id])
        return format_html('<a href="{}"><code>{}</code></a>', page, table_id)

    @admin.action(description=_("Try again"), permissions=["view"])
    def retry(self, request: HttpRequest, jobs: QuerySet[Job]) -> None:
        if count := queue.retry(jobs.values_list("pk", flat=True)):
            message = ngettext(
                "%(count)d job will be tried again.", "%(count)d jobs will be tried again.", count
            )
            messages.success(request, message % {"count": count})
        else:
            messages.info(request, _("That was already done, so nothing has changed."))
