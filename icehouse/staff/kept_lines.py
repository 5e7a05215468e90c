"""A reported line whose author has deleted their identity, which only its open case still holds."""

from django.http import HttpRequest

from icehouse.cases.models import Case
from icehouse.staff.pages import as_admin_sees
from icehouse.tables.payloads import Secret


def is_withheld(request: HttpRequest, case: Case) -> bool:
    """From an admin who plays at that table, as a spectator's line would have been."""
    if not (case.kept_line and case.table):
        return False
    lines = as_admin_sees(request, case.table, list(case.table.log.filter(number=case.line or 0)))
    return any(isinstance(line.payload, Secret) for line in lines)
