"""The banner and the pause. There is at most one of each."""

from datetime import timedelta

from django.db import models

TEXT_LENGTH = 160
LONGEST_BANNER = timedelta(days=90)
#: Announced when either comes, changes or goes.
TOPIC = "announcements"


class Announcement(models.Model):
    """It holds until `ends_at`, whether or not its row has been cleared away by then."""

    class Kind(models.TextChoices):
        BANNER = "banner"
        PAUSE = "pause"

    kind = models.CharField(primary_key=True, max_length=8, choices=Kind)
    #: Changes with what it says, so that whoever dismissed the last one sees this one.
    key = models.CharField(max_length=8)
    made_at = models.DateTimeField()
    ends_at = models.DateTimeField()

    # A banner's alone.
    text = models.CharField(max_length=TEXT_LENGTH, blank=True)
    #: The time that it is about, if any.
    happens_at = models.DateTimeField(null=True)
    #: In which the admin typed its times.
    time_zone = models.CharField(max_length=64, blank=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.kind
