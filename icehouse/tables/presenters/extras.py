"""The regions of a table's page that other packages fill: the score, the event, the next level.

They are one person's own and need queries, so a room does not draw them. `pages/panels.py` does.
"""

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from icehouse.tables.models import Table


def extras(table: Table, person_id: int | None) -> dict[str, SafeString]:
    context = {"table": table, "person_id": person_id}
    return {
        name: SafeString(render_to_string(f"tables/extras/{name}.html", context).strip())
        for name in ("about", "onward")
    }
