"""What the second factor stores beside django-otp's devices."""

from django.db import models


class RecoveryCode(models.Model):
    """Stands in for a code from the app, once."""

    device = models.ForeignKey("otp_totp.TOTPDevice", models.CASCADE, related_name="+")
    fingerprint = models.CharField(max_length=64)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.pk)


class FactorRequirement(models.Model):
    """While its one row exists, all staff must have a second factor."""

    ONLY = 1

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.pk)
