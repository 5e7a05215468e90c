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
    """Who has a table open through one web process."""

    server = models.CharField(max_length=32, db_index=True)
    table = models.ForeignKey("Table", models.CASCADE, related_name="presence", db_index=False)
    #: The ids of the people connected who have seats.
    players = models.JSONField()
    #: The ids of those with a part in the table whose page is in view.
    looking = models.JSONField(default=list)
    watchers = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "server"], name="one_presence_a_server")
        ]

    def __str__(self) -> str:
        return f"{self.table_id} {self.server}"
