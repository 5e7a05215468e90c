"""The user model, what admits a person, and the forms that browsers have just sent."""

import secrets
import unicodedata
from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.hashers import check_password, make_password
from django.contrib.auth.models import PermissionsMixin, UserManager
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.contrib.sessions.models import Session
from django.db import models
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

NAME_LENGTH = 40
#: Django's, so that the sessions of every release stay good.
_SESSION_SALT = "django.contrib.auth.models.AbstractBaseUser.get_session_auth_hash"

# These letters carry their mark within them, so Unicode has no plain form of them.
_PLAIN_LETTERS = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "’": "'"}
)


def search_key(text: str) -> str:
    """A name without its case and accents, as a search compares it."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(char for char in letters if not unicodedata.combining(char)).translate(
        _PLAIN_LETTERS
    )


def new_public_id() -> str:
    return secrets.token_hex(10)


class ChatMode(models.TextChoices):
    """What may be said in a chat. Each is stricter than the one before."""

    ON = "on", pgettext_lazy("chat", "On")
    PHRASES = "phrases", _("Set phrases only")
    OFF = "off", pgettext_lazy("chat", "Off")


class Person(AbstractBaseUser, PermissionsMixin):
    """Anyone who has hosted, sat or chatted. A guest has a random username and no password."""

    username = models.CharField(
        _("username"), max_length=150, unique=True, validators=[UnicodeUsernameValidator()]
    )
    #: Stands for the person in addresses and in the API. It cannot be guessed, and opens nothing.
    public_id = models.CharField(max_length=20, unique=True, default=new_public_id, editable=False)
    name = models.CharField(_("name"), max_length=NAME_LENGTH, blank=True, db_index=True)
    name_key = models.TextField(default="", db_default="", editable=False)
    #: Whether an admin gave them their `name`.
    is_name_given = models.BooleanField(default=False, db_default=False, editable=False)
    #: The name that they had typed, set aside while the site allows only those that it suggests.
    typed_name = models.CharField(max_length=NAME_LENGTH, default="", db_default="", editable=False)
    #: What stood in for that last time, so that a teacher need not learn the names again.
    suggested_name = models.CharField(
        max_length=NAME_LENGTH, default="", db_default="", editable=False
    )
    email = models.EmailField(_("email address"), blank=True)
    is_staff = models.BooleanField(_("staff status"), default=False)
    is_active = models.BooleanField(_("active"), default=True)
    #: Whether they have a `Sanction` that is `BLOCKING`, which most requests must know.
    is_blocked = models.BooleanField(_("blocked"), default=False)
    #: Holds a seat at a table that one device plays, and is nobody anywhere else.
    is_placeholder = models.BooleanField(default=False, db_default=False, editable=False)
    date_joined = models.DateTimeField(_("date joined"), default=timezone.now)
    is_program = models.BooleanField(default=False, db_default=False, editable=False)
    #: Whom this guest was merged into. An heir has no heir, so one step always finds the person.
    heir = models.ForeignKey(
        "self", models.PROTECT, null=True, blank=True, editable=False, related_name="merged_guests"
    )
    #: What sessions are signed with in the password's place, so that they can outlive its hash.
    session_seed = models.CharField(max_length=128, default="", db_default="", editable=False)

    objects = UserManager["Person"]()

    USERNAME_FIELD = "username"

    class Meta:
        verbose_name = _("person")
        verbose_name_plural = _("people")

    def __str__(self) -> str:
        return self.name or self.username

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name_key = search_key(self.name)
        for field, follower in (("name", "name_key"), ("password", "session_seed")):
            if field in (fields := kwargs.get("update_fields") or ()):
                kwargs["update_fields"] = [*fields, follower]
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return f"/p/{self.public_id}"

    @property
    def is_guest(self) -> bool:
        return not self.has_usable_password()

    @property
    def is_deleted(self) -> bool:
        return not self.is_active and self.heir_id is None

    def selves(self) -> list[int]:
        """Their id, and those of the guests who were merged into them."""
        return [self.pk, *self.merged_guests.values_list("pk", flat=True)]

    def set_password(self, raw_password: str | None) -> None:
        super().set_password(raw_password)
        self.session_seed = ""

    def check_password(self, raw_password: str | None) -> bool:
        """As Django's, except that hashing it more strongly leaves the seed as it is."""

        def strengthen(raw: str) -> None:
            as_read = Person.objects.filter(pk=self.pk, password=self.password)
            if as_read.update(password=(encoded := make_password(raw))):
                self.password = encoded

        return check_password(raw_password, self.password, strengthen)

    def get_session_auth_hash(self) -> str:
        return self._session_hash(settings.SECRET_KEY)

    def get_session_auth_fallback_hash(self) -> Iterator[str]:
        return map(self._session_hash, settings.SECRET_KEY_FALLBACKS)

    def _session_hash(self, key: str | bytes) -> str:
        seed = self.session_seed or self.password
        return salted_hmac(_SESSION_SALT, seed, secret=key, algorithm="sha256").hexdigest()


class Penalty(models.TextChoices):
    WARNING = "warning"
    #: From chat.
    SILENCE = "silence"
    #: From rated play.
    BAR = "bar"
    BLOCK = "block"
    #: From an invited site. It is a block too.
    EXPULSION = "expulsion"


BLOCKING = (Penalty.BLOCK, Penalty.EXPULSION)


class SanctionQuerySet(models.QuerySet["Sanction"]):
    def in_force(self) -> "SanctionQuerySet":
        return self.exclude(until__lte=timezone.now())

    def hindering(self) -> "SanctionQuerySet":
        """Those in force, less the warnings that have been acknowledged."""
        return self.in_force().filter(acknowledged_at=None).order_by("pk")


class Sanction(models.Model):
    """What an admin has imposed on someone, and they are told. Lifting it deletes it."""

    person = models.ForeignKey(Person, models.CASCADE, related_name="sanctions")
    penalty = models.CharField(max_length=16, choices=Penalty)
    #: Empty for a block from before 0.3.0, whose reason was written for admins alone.
    reason = models.TextField(blank=True)
    at = models.DateTimeField(default=timezone.now)
    until = models.DateTimeField(null=True)
    acknowledged_at = models.DateTimeField(null=True)

    objects = SanctionQuerySet.as_manager()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.penalty


class LinkedBrowser(models.Model):
    """A session that a device link began, and that revoking the link ends."""

    session = models.OneToOneField(Session, models.CASCADE, primary_key=True, related_name="link")
    person = models.ForeignKey(Person, models.CASCADE, related_name="linked_browsers")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.person)


class CredentialKind(models.TextChoices):
    """What a credential is for. The value goes into its secret, so it never changes."""

    #: Lets a program act as the person.
    PERSONAL_TOKEN = "token"
    #: For a person who was made to hold one seat through the API.
    SEAT_TOKEN = "seat"
    #: Signs in any number of the person's other devices.
    DEVICE_LINK = "device"
    #: From an admin, for someone who is locked out. It works once.
    SIGN_IN_LINK = "sign-in"
    #: Makes an installed app whoever installed it. It works once.
    APP_LINK = "app"


class Credential(models.Model):
    """A secret that admits someone. See `credentials`."""

    fingerprint = models.CharField(max_length=64, primary_key=True)
    kind = models.CharField(max_length=16, choices=CredentialKind)
    person = models.ForeignKey(Person, models.CASCADE, related_name="credentials")
    #: With the key of the session that issued it, this gives the secret again.
    nonce = models.CharField(max_length=32)
    expires_at = models.DateTimeField(null=True)
    #: A session that vouches for it, and with which it ends.
    session = models.ForeignKey(Session, models.CASCADE, null=True, related_name="credentials")

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(
                fields=["person", "kind"],
                condition=models.Q(kind__in=["token", "seat", "device"]),
                name="one_lasting_credential_of_a_kind",
            )
        ]

    def __str__(self) -> str:
        return f"{self.kind} of {self.person}"


class Submission(models.Model):
    """A form that was sent, kept briefly for any duplicate of it. See `submissions`."""

    digest = models.CharField(max_length=64, primary_key=True)
    #: Encrypted. It is empty while the first request is still at work.
    answer = models.TextField(default="")
    expires_at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.digest
