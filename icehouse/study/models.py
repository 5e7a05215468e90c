"""What study keeps: imported games, the computer's verdicts, and the lessons' solved steps."""

from django.conf import settings
from django.db import models
from django.db.models import Q

SAVED_ID_LENGTH = 20


class SavedGame(models.Model):
    """An imported game, or a line too long for a link. Its id is a digest of its record."""

    id = models.CharField(primary_key=True, max_length=SAVED_ID_LENGTH, editable=False)
    record = models.TextField()
    #: Whether someone may rely on it who has no `Import`, so that no deletion takes it away.
    has_unknown_owner = models.BooleanField(default=True, db_default=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.id


class Import(models.Model):
    """That a person imported a game, so that it is in their download, and goes when they do."""

    person = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    game = models.ForeignKey(SavedGame, models.CASCADE, related_name="imports")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.game_id


class Review(models.Model):
    """The computer's verdict on a game, played here or imported. It goes when the game does."""

    table = models.OneToOneField("tables.Table", models.CASCADE, null=True, related_name="+")
    saved_game = models.OneToOneField(SavedGame, models.CASCADE, null=True, related_name="+")
    #: How many moves there are to look at, and how many have been.
    total = models.PositiveIntegerField()
    done = models.PositiveIntegerField(default=0)
    #: A `Judgement`'s fields, in order, for each of those that could be judged.
    judgements = models.JSONField(default=list)

    class Meta:
        default_permissions = ()
        constraints = [
            models.CheckConstraint(
                condition=Q(table=None) ^ Q(saved_game=None), name="review_of_one_game"
            )
        ]

    def __str__(self) -> str:
        return self.source_id

    @property
    def source_id(self) -> str:
        return str(self.table_id or self.saved_game_id)

    @property
    def is_finished(self) -> bool:
        return self.done == self.total


class Evaluation(models.Model):
    """Who is winning at a table whose spectators have asked."""

    table = models.OneToOneField("tables.Table", models.CASCADE, primary_key=True, related_name="+")
    #: The latest turn that was asked about, and the one that `lead` answers for.
    asked_turn = models.IntegerField(default=-1)
    turn = models.IntegerField(default=-1)
    #: In points, for the first seat.
    lead = models.FloatField(null=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.table_id} {self.turn}"


class SolvedStep(models.Model):
    """A step of a game's lesson that a person has solved."""

    person = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    game = models.CharField(max_length=32)
    #: One of `games.curriculum.LESSONS`.
    lesson = models.PositiveSmallIntegerField(default=1)
    step = models.PositiveSmallIntegerField()

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(
                fields=["person", "game", "lesson", "step"], name="one_solve_a_step"
            )
        ]

    def __str__(self) -> str:
        return f"{self.game} {self.lesson} {self.step}"
