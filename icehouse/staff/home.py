"""What the admin's home page tells whoever opens it."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest

from icehouse.admissions.selectors import already_known, is_open_by_accident
from icehouse.announcements.selectors import in_force
from icehouse.cases.models import Case
from icehouse.staff import statistics
from icehouse.staff.access import may_moderate, may_review
from icehouse.staff.jobs import given_up
from icehouse.staff.queue import case_rows

_CASES_SHOWN = 10


def news(request: HttpRequest) -> dict[str, Any]:
    if not may_review(request.user):
        return {}
    return {
        "announced": in_force(),
        "attention": statistics.needing_attention(),
        "cases": case_rows(Case.objects.waiting()[:_CASES_SHOWN]),
        "failed_jobs": may_moderate(request.user) and given_up().count(),
        "known": settings.IS_INVITED and may_moderate(request.user) and already_known().count(),
        "is_open_by_accident": is_open_by_accident(),
        "may_moderate": may_moderate(request.user),
        "traffic": statistics.traffic(statistics.first_day(7)),
    }
