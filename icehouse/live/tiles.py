"""A table as one tile of a wall. It is what a spectator sees, so a wall holds no secret."""

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from icehouse.board import diagram
from icehouse.lib.topics import table_topic
from icehouse.live.panels import Drawing, Panel
from icehouse.tables.models import Table
from icehouse.tables.presenters import labels
from icehouse.tables.presenters.frame import times
from icehouse.tables.selectors import find_table, uptime


class Tile(Panel):
    is_public = True
    most_on_a_page = 100

    def draw(self) -> Drawing:
        table = find_table(self.key)
        clock = times(table, uptime().now)["clock"] if table.stored_clock else None
        return Drawing({"tile": tile(table), "clock": clock}, [table_topic(table.id)])


def tile(table: Table) -> SafeString:
    """It makes no query. The clocks' faces are for the page's script to fill."""
    position, scores = table.position, table.position.scores
    players = [
        {
            "seat": seat,
            "name": labels.seat_name(table, seat),
            "score": scores[seat - 1] if scores else None,
            "is_awaited": seat in table.waiting,
        }
        for seat in reversed(table.seating)
    ]
    context = {
        "table": table,
        "picture": diagram(position.scene(), events=table.recap.events, coordinates=False),
        "players": players,
        "result": labels.result_headline(table) if table.has_ended else table.rules.title,
    }
    return SafeString(render_to_string("live/tile.html", context))
