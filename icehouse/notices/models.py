"""What people are to be told, and the ways in which they can be reached."""

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

_PERSON = settings.AUTH_USER_MODEL


class Cause(models.TextChoices):
    """The kinds of notice, in the order in which a message tells them."""

    RESULT = "result", _("A game’s result")
    CHALLENGE = "challenge", _("A challenge")
    START = "start", _("An event is about to start")
    ROUND = "round", _("An event’s round")
    TIME = "time", _("Little time left")
    JOINED = "joined", _("A friend has joined")
    OFFER = "offer", _("An offer")
    MOVE = "move", _("My move")
    CHAT = "chat", _("Chat")


#: These call a person to a table or an event from whatever page they are on.
CALLS = (Cause.ROUND, Cause.START, Cause.JOINED, Cause.CHALLENGE)


class Way(models.TextChoices):
    PUSH = "push", _("Push")
    MAIL = "mail", _("E-mail")


class Notice(models.Model):
    """Something at a table that a person has not seen, or the reminder of an event.

    It is worded only as it is sent.
    """

    person = models.ForeignKey(_PERSON, models.CASCADE, related_name="notices", db_index=False)
    table = models.ForeignKey(
        "tables.Table", models.CASCADE, null=True, related_name="+", db_index=False
    )
    event = models.ForeignKey(
        "clubs.Event", models.CASCADE, null=True, related_name="+", db_index=False
    )
    cause = models.CharField(max_length=16, choices=Cause)
    #: The seat that caused it, and the table's turn then.
    seat = models.PositiveSmallIntegerField(null=True)
    turn = models.PositiveIntegerField()
    at = models.DateTimeField(db_index=True)
    to_push = models.BooleanField()
    to_mail = models.BooleanField()

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["person", "table", "cause"], name="one_notice_a_cause"),
            models.UniqueConstraint(
                fields=["event", "person"], condition=Q(event__isnull=False), name="one_reminder"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.table_id or self.event_id} {self.cause}"

    @property
    def about(self) -> dict[str, str]:
        """Its table or its event, as a filter and as a job's argument. Each has one message."""
        return {"event_id": self.event_id} if self.event_id else {"table_id": self.table_id or ""}


class Tidings(models.TextChoices):
    """The kinds of memo. `memo_words` says what details each has."""

    IMPOSED = "imposed"
    LIFTED = "lifted"
    RENAMED = "renamed"
    DEALT_WITH = "dealt-with"
    ANNULLED = "annulled"
    RESTORED = "restored"
    RERATED = "rerated"
    STANDINGS = "standings"
    STUDY = "study"


class Memo(models.Model):
    """A message from the admins. It is worded only as it is shown."""

    person = models.ForeignKey(_PERSON, models.CASCADE, related_name="memos")
    tidings = models.CharField(max_length=16, choices=Tidings)
    details = models.JSONField(default=dict)
    at = models.DateTimeField(auto_now_add=True)
    is_read = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.tidings


class Preferences(models.Model):
    """A person with no row has the defaults."""

    person = models.OneToOneField(_PERSON, models.CASCADE, primary_key=True, related_name="+")
    language = models.CharField(max_length=8, default=settings.LANGUAGE_CODE)
    #: Each as `way:cause`.
    muted = models.JSONField(default=list)
    time_zone = models.CharField(max_length=64, blank=True)
    quiet_from = models.TimeField(null=True)
    quiet_until = models.TimeField(null=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.person_id)

    def wants(self, way: Way, cause: str) -> bool:
        return f"{way}:{cause}" not in self.muted

    def wants_any(self, way: Way) -> bool:
        return any(self.wants(way, cause) for cause in Cause)


class Subscription(models.Model):
    """A browser that takes pushes. Its endpoint is a secret, and is shown and logged nowhere."""

    person = models.ForeignKey(_PERSON, models.CASCADE, related_name="subscriptions")
    #: The sign-in that made it, unless a token did.
    session = models.ForeignKey(Session, models.CASCADE, null=True, related_name="+")
    #: Of the password or the token that stood behind it. It lapses when that changes.
    auth_hash = models.CharField(max_length=64)
    endpoint = models.CharField(max_length=2048, unique=True)
    keys = models.JSONField()
    #: The address at which this browser knows the site.
    site = models.CharField(max_length=300)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.pk)


class PushKey(models.Model):
    """One row: the key that signs every push. It is stored here so that backups carry it."""

    pem = models.TextField()
    #: What it has signed lately, for all workers to use: by audience, `[when, header]`.
    tokens = models.JSONField(default=dict)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.pk)


class Address(models.Model):
    """Where a person would like mail. Until it is verified, it gets only the link that does so."""

    person = models.OneToOneField(_PERSON, models.CASCADE, related_name="address")
    email = models.EmailField()
    #: In lower case, to find it as it is typed.
    email_key = models.CharField(max_length=254, db_index=True)
    is_verified = models.BooleanField(default=False)
    #: Before this, a mail is sent only for a notice that is more urgent than the last mail.
    next_mail_at = models.DateTimeField()
    last_urgency = models.PositiveSmallIntegerField(default=0)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.pk)


class Mailing(models.Model):
    """A letter that a form has asked for, kept for a day so that nobody's inbox can be flooded."""

    #: Of the letter's name and the address.
    digest = models.CharField(max_length=64, db_index=True)
    at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.at)
