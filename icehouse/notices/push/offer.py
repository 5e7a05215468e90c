"""When a table's page offers push."""

from icehouse.tables.models import Table


def is_young_and_slow(table: Table) -> bool:
    """Whether it is played over days, and still in its first few moves."""
    return table.is_slow and not table.has_ended and table.turns < 2 * len(table.seating) + 2
