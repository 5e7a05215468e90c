"""The user model, and the browsers that came in by a device link."""

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import PermissionsMixin, UserManager
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.contrib.sessions.models import Session
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

NAME_LENGTH = 40


class Person(AbstractBaseUser, PermissionsMixin):
    """Anyone who has hosted, sat or chatted. A guest has a random username and no password."""

    username = models.CharField(
        _("username"), max_length=150, unique=True, validators=[UnicodeUsernameValidator()]
    )
    name = models.CharField(_("name"), max_length=NAME_LENGTH, blank=True, db_index=True)
    email = models.EmailField(_("email address"), blank=True)
    is_staff = models.BooleanField(_("staff status"), default=False)
    is_active = models.BooleanField(_("active"), default=True)
    is_blocked = models.BooleanField(_("blocked"), default=False)
    date_joined = models.DateTimeField(_("date joined"), default=timezone.now)
    #: Only for a person who plays through the API.
    token_hash = models.CharField(max_length=64, unique=True, null=True, blank=True, editable=False)
    #: Only while a device link stands.
    device_hash = models.CharField(
        max_length=64, unique=True, null=True, blank=True, editable=False
    )

    objects = UserManager["Person"]()

    USERNAME_FIELD = "username"

    class Meta:
        verbose_name = _("person")
        verbose_name_plural = _("people")

    def __str__(self) -> str:
        return self.name or self.username

    @property
    def is_guest(self) -> bool:
        return not self.has_usable_password()


class LinkedBrowser(models.Model):
    """A session that a device link began, and that revoking the link ends."""

    session = models.OneToOneField(Session, models.CASCADE, primary_key=True, related_name="link")
    person = models.ForeignKey(Person, models.CASCADE, related_name="linked_browsers")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.person)
