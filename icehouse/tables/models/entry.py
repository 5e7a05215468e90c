"""A table's log: append-only and gapless. Read it by `selectors`, since a `Pack` may hold some."""

from functools import cached_property
from typing import Any, NoReturn, TypeVar

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from icehouse.people.models import Person
from icehouse.people.sessions import SignIn
from icehouse.tables.payloads import Kind, Payload

_P = TypeVar("_P", bound=Payload)


def _refuse_rewrite() -> NoReturn:
    raise TypeError("A table's log is append-only")


class EntryQuerySet(models.QuerySet["Entry"]):
    def update(self, **fields: Any) -> NoReturn:
        _refuse_rewrite()

    def delete(self) -> NoReturn:
        _refuse_rewrite()


class Entry(models.Model):
    """One thing that happened. It may hold a secret: show it through `visibility` alone."""

    table = models.ForeignKey("Table", models.PROTECT, related_name="log", db_index=False)
    number = models.PositiveIntegerField()
    at = models.DateTimeField()
    kind = models.CharField(max_length=16, choices=Kind)
    #: The table's `turn` when this happened.
    turn = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField(null=True)
    person = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", db_index=False
    )
    #: The payload, as it is stored.
    data = models.JSONField(default=dict)
    #: The id that its sender gave a move or a line of chat, to make a retry safe.
    client_id = models.CharField(max_length=100, blank=True)

    #: Not stored: the sign-in that was found to hold as this entry was written.
    sign_in: SignIn | None = None

    objects = EntryQuerySet.as_manager()

    class Meta:
        verbose_name = _("log entry")
        verbose_name_plural = _("log entries")
        ordering = ["number"]
        default_permissions = ["view"]
        indexes = [
            models.Index(fields=["person", "at"], name="chat_by_person", condition=Q(kind="chat")),
            models.Index(fields=["person"], name="removal_by_person", condition=Q(kind="removed")),
            models.Index(fields=["at"], name="moderation_by_date", condition=Q(kind="moderated")),
        ]
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="one_entry_a_number"),
            models.UniqueConstraint(
                fields=["table", "seat", "client_id"],
                condition=~Q(client_id=""),
                name="one_move_a_client_id",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.table_id} {self.number} {self.kind}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            _refuse_rewrite()
        super().save(*args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        _refuse_rewrite()

    @cached_property
    def payload(self) -> Payload:
        return Payload.load(self.kind, self.data)

    @property
    def author(self) -> Person | None:
        """Whose entry this is today: a guest's entries follow them into an account."""
        return self.person and (self.person.heir or self.person)

    def read(self, expected: type[_P]) -> _P:
        """The payload of an entry whose kind is known."""
        if not isinstance(self.payload, expected):
            raise TypeError(f"Entry {self} is no {expected.__name__}")
        return self.payload
