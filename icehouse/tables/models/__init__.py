"""What is stored. The log is the truth; a table's row caches where the log has led."""

from icehouse.tables.models.entry import Entry, Kind
from icehouse.tables.models.seat import Seat
from icehouse.tables.models.servers import Presence, Pulse, Server
from icehouse.tables.models.table import Ending, Offer, Status, Table

__all__ = [
    "Ending",
    "Entry",
    "Kind",
    "Offer",
    "Presence",
    "Pulse",
    "Seat",
    "Server",
    "Status",
    "Table",
]
