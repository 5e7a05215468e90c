"""A taken seat."""

from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from icehouse.people.models import NAME_LENGTH


class Seat(models.Model):
    """A person or a bot at a table. A free seat has no row."""

    table = models.ForeignKey("Table", models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    person = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="seats"
    )
    #: The level of the bot that plays here, if no person does.
    bot = models.CharField(max_length=8, blank=True)
    #: A copy of the person's name, so that drawing a table needs no join.
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    #: The name in folded case, which both databases can search by index.
    name_key = models.CharField(max_length=3 * NAME_LENGTH, db_index=True, editable=False)
    #: Who sat here before a handover, and may undo it.
    former_person = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="former_seats"
    )
    is_here = models.BooleanField(default=False)
    #: When the player last came or went.
    seen_at = models.DateTimeField()

    class Meta:
        verbose_name = _("seat")
        verbose_name_plural = _("seats")
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="one_player_a_seat"),
            models.UniqueConstraint(fields=["table", "person"], name="one_seat_a_player"),
            models.CheckConstraint(
                condition=Q(person__isnull=False, bot="") | Q(person__isnull=True) & ~Q(bot=""),
                name="a_person_or_a_bot",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.table_id} {self.number}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name_key = self.name.casefold()
        super().save(*args, **kwargs)
