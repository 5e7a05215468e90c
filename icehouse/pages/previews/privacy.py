"""Which links have no preview, since a chat app fetches and keeps whatever it is offered."""

from django.db.models import Q

from icehouse.clubs.models import ClubGame
from icehouse.tables.models import Table


def is_private(table: Table | None) -> bool:
    """Whether it is a game of a club that outsiders cannot see."""
    hidden = Q(club__is_public=False) | Q(club__is_closed=True)
    return table is not None and ClubGame.objects.filter(hidden, table=table).exists()
