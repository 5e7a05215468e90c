"""Clubs, their members and chat, and their events."""

from functools import cached_property
from typing import cast

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

import games
from games import Position
from icehouse.clubs.scoring import ScoredPairing, TieBreak, Verdict
from icehouse.lib.invites import Invite
from icehouse.people.models import ChatMode
from icehouse.people.phrases import wording
from icehouse.tables.clock import TimeControl
from icehouse.tables.models.table import new_table_id

NAME_LENGTH = 60
_PERSON = settings.AUTH_USER_MODEL


class Club(models.Model):
    id = models.CharField(primary_key=True, max_length=12, default=new_table_id, editable=False)
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    is_public = models.BooleanField(pgettext_lazy("club", "public"), default=False)
    #: By an admin. Nobody but admins can open it then.
    is_closed = models.BooleanField(pgettext_lazy("club", "closed"), default=False)
    #: For its own chat and its games'. The site's may be stricter.
    chat = models.CharField(max_length=8, choices=ChatMode, default="on", db_default="on")
    invite_number = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(_("created"), auto_now_add=True)

    class Meta:
        verbose_name = _("club")
        verbose_name_plural = _("clubs")
        default_permissions = ()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("clubs:club", args=[self.id])

    @property
    def invitation(self) -> Invite:
        return Invite("icehouse.club", self.id, self.invite_number)

    @property
    def invite(self) -> str:
        return self.invitation.secret

    @property
    def invite_path(self) -> str:
        return reverse("clubs:join", args=[self.id, self.invite])

    @property
    def topic(self) -> str:
        return f"club:{self.id}"

    @property
    def settings_topic(self) -> str:
        """For what its events and their tables show too, such as its name and its invite."""
        return f"club-settings:{self.id}"


class MemberQuerySet(models.QuerySet["Member"]):
    def current(self) -> "MemberQuerySet":
        return self.filter(removed_under=None)


class Member(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="members", db_index=False)
    person = models.ForeignKey(_PERSON, models.PROTECT, related_name="memberships")
    is_organiser = models.BooleanField(default=False)
    #: For someone who was removed, the number of the invite then. Only a later one readmits them.
    removed_under = models.PositiveIntegerField(null=True)

    objects = MemberQuerySet.as_manager()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["club", "person"], name="one_membership")]

    def __str__(self) -> str:
        return str(self.person)


class ClubLine(models.Model):
    """A line of a club's chat, which only members and admins read."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="lines")
    person = models.ForeignKey(_PERSON, models.PROTECT, related_name="+")
    at = models.DateTimeField(auto_now_add=True)
    text = models.TextField()
    #: The key of a set phrase, which has no text. A line with neither was erased.
    phrase = models.CharField(max_length=24, default="", db_default="")
    client_id = models.CharField(max_length=100, blank=True)
    is_hidden = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.at)

    @property
    def words(self) -> str:
        return wording(self.text, self.phrase)


class ClubGame(models.Model):
    """A table that began at a club: in an event, by a challenge there, or as a rematch."""

    table = models.OneToOneField("tables.Table", models.CASCADE, related_name="+")
    club = models.ForeignKey(Club, models.CASCADE, related_name="games")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.table_id)


class Format(models.TextChoices):
    ROUND_ROBIN = "round-robin", _("Round robin")
    SWISS = "swiss", _("Swiss")


class Stage(models.TextChoices):
    OPEN = "open", _("Taking entries")
    PLAYING = "playing", _("In progress")
    OVER = "over", pgettext_lazy("one event", "Finished")


class EarlyEnd(models.TextChoices):
    """Why an event has fewer rounds than it promised."""

    NO_PAIRING = "no-pairing"
    TOO_FEW = "too-few-players"
    ORGANISER = "organiser"
    CLUB_CLOSED = "club-closed"


class Event(models.Model):
    id = models.CharField(primary_key=True, max_length=12, default=new_table_id, editable=False)
    club = models.ForeignKey(Club, models.CASCADE, related_name="events")
    creator = models.ForeignKey(_PERSON, models.PROTECT, related_name="+")
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    created_at = models.DateTimeField(_("created"), auto_now_add=True)

    game = models.CharField(_("game"), max_length=32)
    options = models.JSONField(default=dict)
    stored_control = models.JSONField(null=True)
    rated = models.BooleanField(default=False)
    listed = models.BooleanField(default=False)
    first_move_seconds = models.PositiveIntegerField()

    format = models.CharField(max_length=16, choices=Format)
    cycles = models.PositiveSmallIntegerField(default=1)
    #: A round robin's are known only once it starts.
    rounds = models.PositiveSmallIntegerField(default=0)
    status = models.CharField(_("status"), max_length=8, choices=Stage, default=Stage.OPEN)
    #: The latest that has been paired.
    round = models.PositiveSmallIntegerField(default=0)
    is_paused = models.BooleanField(default=False)
    #: While the countdown runs: its end, in the milliseconds of `tables.selectors.uptime`.
    countdown_end = models.BigIntegerField(null=True)
    early_end = models.CharField(max_length=16, choices=EarlyEnd, blank=True)
    #: Whether Buchholz makes up for byes and forfeits. Events begun before 0.3.0 do not.
    counts_unplayed = models.BooleanField(default=True)

    class Meta:
        verbose_name = _("event")
        verbose_name_plural = _("events")
        default_permissions = ()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        """The event's page. Unlike `invite_path`, it admits nobody."""
        return reverse("clubs:event", args=[self.id])

    @property
    def invitation(self) -> Invite:
        """The invite to enter. Replacing the club's invite replaces it too."""
        return Invite("icehouse.club", f"event:{self.id}", self.club.invite_number)

    @property
    def invite(self) -> str:
        return self.invitation.secret

    @property
    def invite_path(self) -> str:
        return reverse("clubs:enter", args=[self.id, self.invite])

    @property
    def topic(self) -> str:
        return f"event:{self.id}"

    @cached_property
    def start(self) -> Position:
        return Position.start(games.game(self.game), 2, **self.options)

    @property
    def control(self) -> TimeControl | None:
        return TimeControl(*self.stored_control) if self.stored_control else None

    @property
    def is_slow(self) -> bool:
        return bool(self.control and self.control.per_move)

    @property
    def is_swiss(self) -> bool:
        return self.format == Format.SWISS

    @property
    def tie_break(self) -> TieBreak:
        if not self.is_swiss:
            return TieBreak.SONNEBORN_BERGER
        return TieBreak.BUCHHOLZ if self.counts_unplayed else TieBreak.PLAIN_BUCHHOLZ

    @property
    def is_all_at_once(self) -> bool:
        """Whether no round waits for the last."""
        return self.is_slow and not self.is_swiss

    @property
    def takes_entries(self) -> bool:
        is_late_enough = self.is_swiss and self.status == Stage.PLAYING and self.round < self.rounds
        return self.status == Stage.OPEN or is_late_enough


class Part(models.TextChoices):
    """Whether an entrant is to be paired."""

    PLAYING = "playing"
    PAUSED = "paused", pgettext_lazy("entrant", "Paused")
    WITHDRAWN = "withdrawn", pgettext_lazy("entrant", "Withdrawn")


class Entrant(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="entrants", db_index=False)
    person = models.ForeignKey(_PERSON, models.PROTECT, null=True, related_name="entries")
    bot = models.CharField(max_length=16, blank=True)
    part = models.CharField(max_length=10, choices=Part, default=Part.PLAYING)
    #: Forfeits up to this round no longer count towards a pause.
    pardoned_until = models.PositiveSmallIntegerField(default=0)
    #: For a second entry that someone turned out to have, the one that goes on. This one keeps its
    #: results, and has no person.
    replaced_by = models.ForeignKey("self", models.CASCADE, null=True, related_name="replaced")

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["event", "person"], name="one_entry")]

    def __str__(self) -> str:
        return str(self.replaced_by or self.person or self.bot)

    def entry_ids(self) -> list[int]:
        """The ids of this entry, and of the second entries that it replaced."""
        return [self.pk, *self.replaced.values_list("pk", flat=True)]


class Exclusion(models.Model):
    """Someone whom an organiser withdrew. They cannot enter until an organiser lets them back."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="exclusions", db_index=False)
    person = models.ForeignKey(_PERSON, models.CASCADE, related_name="exclusions")

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["event", "person"], name="one_exclusion")]

    def __str__(self) -> str:
        return str(self.person)


class Pairing(models.Model):
    """A game of a round. A bye has no second entrant, and a game that nobody can play no table."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="pairings", db_index=False)
    round = models.PositiveSmallIntegerField()
    first = models.ForeignKey(Entrant, models.CASCADE, related_name="+", db_index=False)
    second = models.ForeignKey(Entrant, models.CASCADE, null=True, related_name="+", db_index=False)
    table = models.OneToOneField("tables.Table", models.PROTECT, null=True, related_name="+")
    #: Each a `Verdict`: the table's, once it has one, and an organiser's in its place.
    verdict = models.CharField(max_length=8, blank=True)
    correction = models.CharField(max_length=8, blank=True)
    #: An admin has annulled or restored its game, and no organiser has said if the result follows.
    is_in_question = models.BooleanField(default=False, db_default=False)
    pips = models.JSONField(default=list)
    #: The seats that made no first move in time.
    forfeits = models.JSONField(default=list)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["event", "round", "first"], name="paired_once")
        ]

    def __str__(self) -> str:
        return f"{self.event_id} {self.round}"

    @property
    def scored(self) -> ScoredPairing:
        verdict = cast("Verdict | None", self.correction or self.verdict or None)
        first, second = self.pips or (0, 0)
        seated = {1: self.first_id, 2: self.second_id}
        absent = () if self.correction else tuple(seated[seat] or 0 for seat in self.forfeits)
        return ScoredPairing(
            self.first_id, self.second_id, verdict, (first, second), self.round, absent
        )


class Act(models.Model):
    """What an organiser or an admin did. An event's own are shown on its page."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="acts")
    event = models.ForeignKey(Event, models.CASCADE, null=True, related_name="acts")
    at = models.DateTimeField(auto_now_add=True)
    person = models.ForeignKey(_PERSON, models.PROTECT, related_name="+")
    #: One of `presenters.acts.ACTS`.
    kind = models.CharField(max_length=16)
    subject = models.ForeignKey(_PERSON, models.PROTECT, null=True, related_name="+")
    pairing = models.ForeignKey(
        Pairing, models.CASCADE, null=True, related_name="+", db_index=False
    )
    #: A verdict, a name or a line's number, as the kind has it.
    detail = models.CharField(max_length=2 * NAME_LENGTH + 3, blank=True)
    #: Only an admin gives one, and only admins read such an act.
    reason = models.TextField(blank=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.kind
