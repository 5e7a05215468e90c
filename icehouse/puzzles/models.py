"""What a person has practised. The puzzles that everyone gets are files: see `collection`."""

from django.conf import settings
from django.db import models

_PERSON = settings.AUTH_USER_MODEL


class Attempt(models.Model):
    """A person's dealings with one puzzle. Their rating is worked out from these rows."""

    person = models.ForeignKey(_PERSON, models.CASCADE, related_name="+", db_index=False)
    game = models.CharField(max_length=32)
    puzzle = models.CharField(max_length=16)
    #: As it was then, so that a new set of puzzles changes nobody's rating.
    grade = models.PositiveSmallIntegerField()
    #: Whether it was solved before any wrong try or look at the answer. This never changes.
    is_clean = models.BooleanField()
    is_solved = models.BooleanField()
    last_tried_at = models.DateTimeField()

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(
                fields=["person", "game", "puzzle"], name="one_attempt_a_puzzle"
            )
        ]

    def __str__(self) -> str:
        return f"{self.game} {self.puzzle}"


class SolvedDay(models.Model):
    """A day whose puzzle a person solved in time for their streak."""

    person = models.ForeignKey(_PERSON, models.CASCADE, related_name="+", db_index=False)
    day = models.DateField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["person", "day"], name="one_solve_a_day")]

    def __str__(self) -> str:
        return str(self.day)


class Mistake(models.Model):
    """A move of a person's that had a clearly better answer, kept for them as a puzzle."""

    person = models.ForeignKey(_PERSON, models.CASCADE, related_name="+")
    table = models.ForeignKey("tables.Table", models.CASCADE, related_name="+", db_index=False)
    ply = models.PositiveIntegerField()
    #: Every move that is the best in a search of `depth` turns. The first is the one to show.
    solution = models.JSONField()
    depth = models.PositiveSmallIntegerField()
    #: When it is offered. It is empty once it has been solved at the first try.
    due_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["table", "ply"], name="one_mistake_a_move")]

    def __str__(self) -> str:
        return self.puzzle_id

    @property
    def puzzle_id(self) -> str:
        return f"{self.table_id}-{self.ply}"
