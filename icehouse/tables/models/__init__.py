"""What is stored. The log is the truth; a table's row caches where the log has led."""

from icehouse.tables.models.absences import Holiday, Reservation
from icehouse.tables.models.entry import Entry
from icehouse.tables.models.pack import PACKED_KINDS, Pack
from icehouse.tables.models.seat import Seat
from icehouse.tables.models.servers import Presence, Pulse, Server
from icehouse.tables.models.table import Ending, MatchBy, Offer, Status, Table, by_number
from icehouse.tables.payloads import Kind

__all__ = [
    "PACKED_KINDS",
    "Ending",
    "Entry",
    "Holiday",
    "Kind",
    "MatchBy",
    "Offer",
    "Pack",
    "Presence",
    "Pulse",
    "Reservation",
    "Seat",
    "Server",
    "Status",
    "Table",
    "by_number",
]
