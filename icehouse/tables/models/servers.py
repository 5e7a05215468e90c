"""What the running web processes know, kept where all of them can read it."""

from django.db import models


class Pulse(models.Model):
    """One row: when the site last served players, and for how long it has been down in all."""

    at = models.DateTimeField()
    downtime = models.DurationField()

    def __str__(self) -> str:
        return str(self.at)


class Server(models.Model):
    """A web process. One that stops beating is swept away, with the presence it reported."""

    id = models.CharField(primary_key=True, max_length=32)
    beat_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.id


class Presence(models.Model):
    """Who has a place open through one web process. The process's beat is its lease."""

    server = models.CharField(max_length=32, db_index=True)
    #: The topic of a table, of a club or of the lobby.
    place = models.CharField(max_length=32)
    #: The ids of a table's players, a club's members or the lobby's programs.
    people = models.JSONField()
    #: At a table, the ids of those with a part in it whose page is in view.
    looking = models.JSONField(default=list)
    watchers = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["place", "server"], name="one_presence_a_place")
        ]

    def __str__(self) -> str:
        return f"{self.place} {self.server}"
