"""What study keeps: imported games, studies, the computer's verdicts, and lessons' solved steps."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _

from icehouse.lib.invites import Invite

#: These and a table's id differ in length, so that one address serves all three.
SAVED_ID_LENGTH = 20
STUDY_ID_LENGTH = 16
TITLE_LENGTH = 80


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


def new_study_id() -> str:
    return get_random_string(STUDY_ID_LENGTH, "23456789abcdefghjkmnpqrstuvwxyz")


class Content(models.Model):
    """All of a study that its editors can change, and so all that a commentary holds back."""

    title = models.CharField(max_length=TITLE_LENGTH, blank=True)
    #: The id of the `Editor` who wrote that.
    titler = models.PositiveBigIntegerField(default=0)
    #: The tree, as `tree_text` writes it.
    notes = models.TextField(blank=True)
    #: The node that the presenter shows. Empty for the game's latest.
    cursor = models.CharField(max_length=12, blank=True)
    #: The table's turn when any of it last changed.
    turn = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True

    def content(self) -> dict[str, object]:
        return {field.name: getattr(self, field.name) for field in Content._meta.fields}


class Study(Content):
    """A board that is saved, on a table's game or a saved one. Read it by `studies.reading`."""

    id = models.CharField(
        primary_key=True, max_length=STUDY_ID_LENGTH, default=new_study_id, editable=False
    )
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="studies")
    table = models.ForeignKey("tables.Table", models.PROTECT, null=True, related_name="studies")
    saved_game = models.ForeignKey(SavedGame, models.PROTECT, null=True, related_name="studies")
    #: The id of the `Editor` whom the others follow.
    presenter = models.PositiveBigIntegerField(default=0)
    #: Whether it is the one in which its table's players go over their game.
    is_for_players = models.BooleanField(default=False)
    #: Whether it is offered to its table's spectators, and shown on a wall.
    is_featured = models.BooleanField(default=False)
    #: By an admin.
    is_hidden = models.BooleanField(default=False)
    invite_number = models.PositiveIntegerField(default=0)
    #: Guards writes, so whatever changes its content or its editors' rights must raise it.
    revision = models.PositiveBigIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)
    changed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name, verbose_name_plural = _("study"), _("studies")
        default_permissions = ()
        constraints = [
            models.CheckConstraint(
                condition=Q(table=None) ^ Q(saved_game=None), name="study_of_one_game"
            ),
            models.UniqueConstraint(
                fields=["table"], condition=Q(is_for_players=True), name="one_study_for_players"
            ),
            models.UniqueConstraint(
                fields=["table"], condition=Q(is_featured=True), name="one_featured_study"
            ),
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("study:study", args=[self.id])

    @property
    def source_id(self) -> str:
        return str(self.table_id or self.saved_game_id)

    @property
    def invitation(self) -> Invite:
        """The secret in its link for writing."""
        return Invite("icehouse.study", self.id, self.invite_number)


class Editor(models.Model):
    """Someone who writes or wrote in a study."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="editors")
    person = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    may_write = models.BooleanField(default=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.study_id} {self.person_id}"


class HiddenComment(models.Model):
    """A comment that an admin has taken out of a study's tree, kept so that it can be put back."""

    editor = models.ForeignKey(Editor, models.CASCADE, related_name="hidden_comments")
    node = models.CharField(max_length=12)
    text = models.TextField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.editor_id} {self.node}"


class Edition(Content):
    """A commentary as it was at an earlier turn, for readers who must not see it yet."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="editions")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.study_id} {self.turn}"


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
