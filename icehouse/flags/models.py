"""What was found in a finished game, so that it is read and searched only once."""

from typing import Any

from django.db import models

from icehouse.flags.signs import Showing, Wait


class Summary(models.Model):
    """It can be made again from the log, and goes once the game is too old to matter."""

    table = models.OneToOneField("tables.Table", models.CASCADE, primary_key=True, related_name="+")
    #: By seat, the fields of a `Showing`.
    seats = models.JSONField()
    #: A copy of the table's.
    ended_at = models.DateTimeField(db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.table_id

    @staticmethod
    def dump(showing: Showing) -> dict[str, Any]:
        people = {"opponents": sorted(showing.opponents), "newcomers": sorted(showing.newcomers)}
        return showing._asdict() | people

    def showing(self, seat: int) -> Showing | None:
        """`None` for a game whose log is damaged."""
        if not (fields := self.seats.get(str(seat))):
            return None
        return Showing(**fields)._replace(
            opponents=frozenset(fields["opponents"]),
            newcomers=frozenset(fields["newcomers"]),
            wait=fields["wait"] and Wait(*fields["wait"]),
            pace=tuple(fields["pace"]),
        )
