"""The links that admit people to an invited site, and how each person came."""

import secrets
from enum import StrEnum

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from icehouse.lib.invites import Invite

ID_LENGTH = 8
LABEL_LENGTH = 60


def new_link_id() -> str:
    return secrets.token_hex(ID_LENGTH // 2)


class LinkState(StrEnum):
    OPEN = "open"
    USED_UP = "used-up"
    EXPIRED = "expired"
    REVOKED = "revoked"


class Link(models.Model):
    """Admits a number of people, until it expires. Its secret is derived, and not stored."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_link_id)
    #: Whom it is for. Only admins see it.
    label = models.CharField(max_length=LABEL_LENGTH, blank=True)
    uses = models.PositiveIntegerField()
    #: Counted here, so that someone who deletes their identity gives no use back.
    used = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()
    is_revoked = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.label or self.id

    @property
    def invitation(self) -> Invite:
        return Invite("icehouse.site", self.id, 0)

    @property
    def path(self) -> str:
        return reverse("admissions:enter", args=[self.id + self.invitation.secret])

    @property
    def state(self) -> LinkState:
        if self.is_revoked:
            return LinkState.REVOKED
        if self.used >= self.uses:
            return LinkState.USED_UP
        return LinkState.EXPIRED if self.expires_at <= timezone.now() else LinkState.OPEN


class Way(models.TextChoices):
    LINK = "link"
    #: By a member's invite to one of these, or to a club's event.
    TABLE = "table"
    CLUB = "club"
    #: The site knew them already, and an admin has let them stay.
    KEPT = "kept"


class Admission(models.Model):
    """How someone came. It opens nothing: whoever has none is still to be looked at by an admin."""

    person = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="admissions")
    way = models.CharField(max_length=8, choices=Way)
    link = models.ForeignKey(Link, models.PROTECT, null=True, related_name="admissions")
    table = models.ForeignKey("tables.Table", models.PROTECT, null=True, related_name="+")
    club = models.ForeignKey("clubs.Club", models.PROTECT, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.way


class MemberInvites(models.Model):
    """While its one row exists, members' own invites admit newcomers."""

    ONLY = 1

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.pk)
