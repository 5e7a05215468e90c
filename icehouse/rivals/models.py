"""How finished games went for each person, their ratings, and whom they have blocked."""

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

_PERSON = settings.AUTH_USER_MODEL
#: A rating is marked provisional until it rests on this many games.
SETTLED_AFTER = 10


class Outcome(models.TextChoices):
    WIN = "win", pgettext_lazy("outcome", "Win")
    DRAW = "draw", pgettext_lazy("outcome", "Draw")
    LOSS = "loss", pgettext_lazy("outcome", "Loss")


class Result(models.Model):
    """How a game ended for one person against one opponent. Every record is counted from these.

    A game of three people gives each of them two rows, so count games by `table`.
    A game against the computer alone has one row, with no opponent.
    """

    table = models.ForeignKey("tables.Table", models.CASCADE, related_name="+", db_index=False)
    person = models.ForeignKey(_PERSON, models.PROTECT, related_name="results", db_index=False)
    seat = models.PositiveSmallIntegerField()
    #: Of the game as a whole.
    outcome = models.CharField(max_length=4, choices=Outcome)
    opponent = models.ForeignKey(
        _PERSON, models.PROTECT, null=True, related_name="+", db_index=False
    )
    #: Against the opponent. It is empty when a third player beat them both.
    head_to_head = models.CharField(max_length=4, choices=Outcome, blank=True)
    #: The computer's, if the game counts on its ladder.
    level = models.CharField(max_length=16, blank=True)
    #: The rest are copies, so that pages sort and count by an index alone.
    game = models.CharField(max_length=32)
    is_against_bots = models.BooleanField()
    listed = models.BooleanField()
    ended_at = models.DateTimeField()

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(
                fields=["table", "seat", "opponent"], name="one_result_an_opponent"
            ),
            models.UniqueConstraint(
                fields=["table", "seat"], condition=Q(opponent=None), name="one_result_alone"
            ),
        ]
        indexes = [
            models.Index(fields=["person", "ended_at"], name="result_by_date"),
            models.Index(
                fields=["person", "ended_at"], condition=Q(listed=True), name="result_listed"
            ),
            models.Index(
                fields=["person", "game", "is_against_bots", "outcome", "table"],
                name="result_by_game",
            ),
            models.Index(fields=["person", "level", "game", "outcome"], name="result_by_level"),
            models.Index(
                fields=["person", "ended_at", "opponent"],
                condition=Q(opponent__isnull=False),
                name="result_latest_opponents",
            ),
            models.Index(fields=["person", "opponent", "ended_at"], name="result_of_two"),
            models.Index(fields=["person", "opponent", "head_to_head"], name="result_head_to_head"),
        ]

    def __str__(self) -> str:
        return f"{self.table_id} {self.seat}"


class RatingQuerySet(models.QuerySet["Rating"]):
    def earned(self) -> "RatingQuerySet":
        """One whose every game is annulled stays stored, for an undoing, and shows nowhere."""
        return self.filter(games__gt=0)


class Rating(models.Model):
    """A person's strength at one game: an estimate, and how uncertain it is."""

    person = models.ForeignKey(
        _PERSON, models.PROTECT, related_name="ratings", db_index=False, verbose_name=_("person")
    )
    game = models.CharField(_("game"), max_length=32)
    mu = models.FloatField(default=1500)
    sigma = models.FloatField(default=350)
    games = models.PositiveIntegerField(_("rated games"), default=0)
    #: For a guest's: their account's own rating, when they signed in, and its last change by then.
    #: If all of the account's games up to there are annulled, it goes on from the guest's.
    heir = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    merged_at = models.DateTimeField(null=True)
    merged_after = models.BigIntegerField(default=0)

    objects = RatingQuerySet.as_manager()

    class Meta:
        verbose_name = _("rating")
        verbose_name_plural = _("ratings")
        default_permissions = ["view"]
        constraints = [models.UniqueConstraint(fields=["person", "game"], name="one_rating_a_game")]

    def __str__(self) -> str:
        return f"{self.value}?" if self.is_provisional else str(self.value)

    @property
    def value(self) -> int:
        return round(self.mu)

    @property
    def is_provisional(self) -> bool:
        return self.games < SETTLED_AFTER


class RatingChange(models.Model):
    """What one game did to one rating. The ids give the order in which games were rated.

    An annulled game keeps its rows, which change nothing, and so keeps its place in that order.
    """

    table = models.ForeignKey("tables.Table", models.CASCADE, related_name="+", db_index=False)
    seat = models.PositiveSmallIntegerField()
    rating = models.ForeignKey(Rating, models.CASCADE, related_name="changes", db_index=False)
    #: One of `places`. With it, ratings are worked out again without reading any log.
    place = models.PositiveSmallIntegerField()
    before = models.FloatField()
    after = models.FloatField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["table", "seat"], name="rated_once")]
        indexes = [models.Index(fields=["rating", "id"], name="change_in_order")]

    def __str__(self) -> str:
        return f"{round(self.after) - round(self.before):+d}"


class Rerating(models.Model):
    """One row, which counts the annulments and undoings of rated games."""

    asked = models.PositiveIntegerField(default=0)
    #: How many of them the ratings have followed.
    done = models.PositiveIntegerField(default=0)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.done}/{self.asked}"


class Block(models.Model):
    """`blocked` may not challenge `person`, take their open seats, or write where they sit."""

    person = models.ForeignKey(
        _PERSON, models.CASCADE, related_name="blocks", db_index=False, verbose_name=_("person")
    )
    blocked = models.ForeignKey(
        _PERSON, models.CASCADE, related_name="+", verbose_name=_("blocked")
    )

    class Meta:
        verbose_name = _("block")
        verbose_name_plural = _("blocks")
        default_permissions = ["view"]
        constraints = [
            models.UniqueConstraint(fields=["person", "blocked"], name="one_block_a_pair"),
            models.CheckConstraint(condition=~Q(person=F("blocked")), name="no_block_of_oneself"),
        ]

    def __str__(self) -> str:
        return f"{self.person} / {self.blocked}"


class MatchmakingLock(models.Model):
    """One row for each game, which those who look for an opponent lock, and so take turns."""

    game = models.CharField(primary_key=True, max_length=32)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.game
