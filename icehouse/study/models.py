"""What study keeps: games that were not played here, and reviews of those that were."""

from django.db import models
from django.db.models import Q

SAVED_ID_LENGTH = 20


class SavedGame(models.Model):
    """An imported game, or a line too long for a link. Its id is a digest of its record."""

    id = models.CharField(primary_key=True, max_length=SAVED_ID_LENGTH, editable=False)
    record = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.id


class Judgement(models.Model):
    """One move of a game under review: a question for the worker, and then its answer."""

    table = models.ForeignKey(
        "tables.Table", models.CASCADE, related_name="judgements", db_index=False
    )
    #: The number of the turn judged, which was played from `stored_position`.
    ply = models.PositiveIntegerField()
    stored_position = models.JSONField()
    seat = models.PositiveSmallIntegerField()
    move = models.TextField()

    #: From when a worker may take it. Empty once it is judged.
    due_at = models.DateTimeField(null=True)
    best = models.TextField(blank=True)
    loss = models.FloatField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "ply"], name="one_judgement_a_ply")]
        indexes = [
            models.Index(fields=["ply"], name="judgement_due", condition=Q(due_at__isnull=False))
        ]

    def __str__(self) -> str:
        return f"{self.table_id} {self.ply}"
