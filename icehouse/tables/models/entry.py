"""A table's log: append-only and gapless."""

from typing import Any, NoReturn

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _


class Kind(models.TextChoices):
    """What an entry records. Beside each, what its `data` holds; never a name, token or invite."""

    CREATED = "created"  # position
    JOINED = "joined"  # bot, for a bot
    STOOD_UP = "stood_up"
    REMOVED = "removed"
    INVITE_REPLACED = "invite_replaced"
    STARTED = "started"  # position; renumbered ([old, new] pairs), if started with fewer
    SEALED = "sealed"  # move, took (seconds)
    UNSEALED = "unsealed"
    PLAYED = "played"  # ply, moves, events, position; took; cause (an Ending); sent; opening
    REFUSED = "refused"  # move, reason (a phrase); meant_for (a turn yet to come)
    OFFERED = "offered"  # offer
    ACCEPTED = "accepted"  # offer
    DECLINED = "declined"  # offer
    TAKEN_BACK = "taken_back"  # ply (gone back to), undone (the moves of each turn)
    ENDED = "ended"  # ending, winners
    REMATCH = "rematch"  # table
    HANDED_OVER = "handed_over"  # undo, when the first player took the seat back
    CHAT = "chat"  # text; from a spectator if the entry has no seat
    REPORTED = "reported"  # line (an entry's number)
    CAME = "came"
    WENT = "went"
    RENAMED = "renamed"
    MODERATED = "moderated"  # action, reason; line or subject (a person's id)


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
    data = models.JSONField(default=dict)
    #: The id that an API client gave its move, to make a retry safe.
    client_id = models.CharField(max_length=100, blank=True)

    objects = EntryQuerySet.as_manager()

    class Meta:
        verbose_name = _("log entry")
        verbose_name_plural = _("log entries")
        ordering = ["number"]
        default_permissions = ["view"]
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
