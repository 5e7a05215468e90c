"""What the admin's home page tells whoever opens it."""

from typing import Any

from django.http import HttpRequest

from icehouse.staff import statistics
from icehouse.staff.access import may_moderate, may_review
from icehouse.staff.clubs import reported_clubs
from icehouse.staff.jobs import given_up
from icehouse.staff.pages import table_rows
from icehouse.tables.models import Table


def news(request: HttpRequest) -> dict[str, Any]:
    if not may_review(request.user):
        return {}
    return {
        "attention": statistics.needing_attention(),
        "reported": table_rows(Table.objects.filter(reported=True)),
        "reported_clubs": reported_clubs(),
        "failed_jobs": may_moderate(request.user) and given_up().count(),
        "traffic": statistics.traffic(statistics.first_day(7)),
    }
