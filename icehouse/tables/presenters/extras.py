"""The regions of a table's page that other packages fill: the score, the event, the next level.

They are one person's own and need queries, so a room does not draw them. `pages/panels.py` does.
"""

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from icehouse.people.chat import mode_in_force
from icehouse.people.models import ChatMode
from icehouse.tables import policy
from icehouse.tables.models import Table


def extras(table: Table, person_id: int | None) -> dict[str, SafeString]:
    has_chat = mode_in_force(table.chat) != ChatMode.OFF
    runs_chat = has_chat and policy.runs_spectators_chat(table, person_id)
    context = {"table": table, "person_id": person_id, "runs_chat": runs_chat}
    return {
        name: SafeString(render_to_string(f"tables/extras/{name}.html", context).strip())
        for name in ("about", "onward", "hosting")
    }
