"""People whom a table waits for: those who are challenged, and those on holiday."""

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _


class Reservation(models.Model):
    """A seat that is kept for someone who has been challenged, until they answer."""

    table = models.ForeignKey("Table", models.CASCADE, related_name="reservations", db_index=False)
    number = models.PositiveSmallIntegerField()
    person = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="reservations"
    )
    #: As a seat's.
    holiday_until = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="one_reservation_a_seat"),
            models.UniqueConstraint(fields=["table", "person"], name="one_reservation_a_player"),
        ]

    def __str__(self) -> str:
        return f"{self.table_id} {self.number}"


class Holiday(models.Model):
    """A time in which a person's slow clocks stand still."""

    person = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="holidays")
    start = models.DateTimeField(_("start"))
    end = models.DateTimeField(_("end"))

    class Meta:
        verbose_name = _("holiday")
        verbose_name_plural = _("holidays")
        default_permissions = ()
        constraints = [
            models.CheckConstraint(condition=Q(end__gte=F("start")), name="holiday_in_order")
        ]

    def __str__(self) -> str:
        return f"{self.start:%Y-%m-%d} {self.end:%Y-%m-%d}"
