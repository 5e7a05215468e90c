"""What is stored of planned moves."""

from django.conf import settings
from django.db import models


class MovePlan(models.Model):
    """One seat's lines. It is written only while its table is locked.

    It lies apart from the table and its log, so that an edit leaves no trace that others can read.
    """

    table = models.ForeignKey("tables.Table", models.CASCADE, related_name="+", db_index=False)
    seat = models.PositiveSmallIntegerField()
    person = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    #: The table's `turn` in which the lines start. At any other they are void.
    turn = models.PositiveIntegerField()
    #: Secret. Lists of moves, as `lines.py` describes them.
    lines = models.JSONField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["table", "seat"], name="one_plan_a_seat")]

    def __str__(self) -> str:
        return f"{self.table_id} {self.seat}"
