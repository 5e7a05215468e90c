"""What the database knows of the site's secret key."""

from django.db import models


class KeyRecord(models.Model):
    """One row, which only the database's own key can decrypt."""

    #: The former keys whose signatures still count, as a JSON list in a Fernet token.
    former_keys = models.TextField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.pk)
