"""Cases, the reports and flags in them, and the record of what admins did."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

_PERSON = settings.AUTH_USER_MODEL
OPEN = Q(closed_at=None)


class CaseQuerySet(models.QuerySet["Case"]):
    def waiting(self) -> "CaseQuerySet":
        return self.filter(OPEN).order_by("opened_at", "pk")


class Case(models.Model):
    """All that waits for an admin about one person, one game, one study or one line of chat."""

    #: Names the subject, so that two reports which race are gathered too. See `services`.
    key = models.CharField(max_length=40)
    #: Whom it is about, or who wrote the line. A game's case is about nobody in particular.
    person = models.ForeignKey(_PERSON, models.PROTECT, null=True, related_name="cases")
    table = models.ForeignKey("tables.Table", models.PROTECT, null=True, related_name="cases")
    club = models.ForeignKey("clubs.Club", models.PROTECT, null=True, related_name="cases")
    #: Its number in the chat of that table or club.
    line = models.PositiveIntegerField(null=True)
    #: Its text, if its author has deleted their identity. It goes when the case is closed.
    kept_line = models.TextField(blank=True, default="", db_default="")
    #: It outlives the study. `person` is then who owned that, and `table` the one that it follows.
    study_id = models.CharField(max_length=16, blank=True, default="", db_default="")
    opened_at = models.DateTimeField()
    closed_at = models.DateTimeField(null=True)

    objects = CaseQuerySet.as_manager()

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["key"], condition=OPEN, name="one_open_case_a_subject")
        ]
        indexes = [
            models.Index(fields=["opened_at"], condition=OPEN, name="case_waiting"),
            models.Index(fields=["closed_at"], name="case_by_closing"),
        ]

    def __str__(self) -> str:
        return self.key

    def get_absolute_url(self) -> str:
        return reverse("admin:case", args=[self.pk])


class Complaint(models.TextChoices):
    CHEATING = "cheating", _("Cheating")
    STALLING = "stalling", _("Stalling")
    THROWING = "throwing", _("A thrown game")
    NAME = "name", _("An offensive name")
    ABUSE = "abuse", _("Abuse")
    RULING = "ruling", _("A wrong ruling by the site")


class Report(models.Model):
    """What one person says is wrong."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="reports")
    #: Clubs did not note who reported a line before 0.3.0.
    reporter = models.ForeignKey(_PERSON, models.PROTECT, null=True, related_name="reports")
    complaint = models.CharField(max_length=16, choices=Complaint)
    note = models.TextField(blank=True)
    at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.complaint


class Quote(models.Model):
    """A study's title or comment as a reporter saw it, which no later edit can take away."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="quotes")
    author = models.ForeignKey(_PERSON, models.PROTECT, related_name="+")
    #: After how many turns a comment stood. A title has none.
    ply = models.PositiveIntegerField(null=True)
    text = models.TextField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.case_id} {self.author_id}"


class Flag(models.Model):
    """What the site has noticed of a case's person. It is worded only as it is shown."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="flags")
    #: Which pattern it is. `icehouse.flags` lists them.
    sign = models.CharField(max_length=32)
    figures = models.JSONField(default=dict)
    #: The finished games that show it.
    table_ids = models.JSONField(default=list)
    at = models.DateTimeField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["case", "sign"], name="one_flag_a_sign")]

    def __str__(self) -> str:
        return self.sign


class AdminAct(models.Model):
    """What an admin did, other than at a table or a club, which have logs of their own."""

    #: Nobody, if it was done from the command line.
    admin = models.ForeignKey(_PERSON, models.PROTECT, null=True, related_name="+")
    #: One of those that `staff/acts.py` words.
    kind = models.CharField(max_length=24)
    subject = models.ForeignKey(_PERSON, models.PROTECT, null=True, related_name="+")
    case = models.ForeignKey(Case, models.SET_NULL, null=True, related_name="acts")
    reason = models.TextField(blank=True)
    #: The blanks in its words, such as `days`, or a `name` and a `new_name`.
    details = models.JSONField(default=dict)
    at = models.DateTimeField(auto_now_add=True, db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.kind


class DigestReader(models.Model):
    """An admin who is mailed when cases wait."""

    person = models.OneToOneField(_PERSON, models.CASCADE, primary_key=True, related_name="+")
    #: No digest goes before this.
    next_at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.person_id)
