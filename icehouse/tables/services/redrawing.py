"""Changes to many tables at once, which add nothing to their logs."""

from django.db.models import F, QuerySet

from icehouse.tables.models import Table


def redraw(tables: QuerySet[Table], **fields: object) -> None:
    """With the tables locked. Every room notices the new revision, and draws its page again."""
    counters = {name: F(name) + 1 for name in ("version", "revision", "edition")}
    tables.update(**counters, **fields)
