"""A job, from when it is stored until it is done."""

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _


class Job(models.Model):
    """One that succeeds is deleted. One that is given up stays for the admin to see."""

    kind = models.CharField(_("kind"), max_length=32)
    #: What the kind's function is called with: ids, and never a link or an address.
    arguments = models.JSONField(default=dict)
    created_at = models.DateTimeField(_("created"))
    #: From when a worker may take it. A lease is this, put off for as long as its holder lives.
    due_at = models.DateTimeField(null=True)
    #: Rises with each lease, so it also tells a worker whether the job is still its own.
    attempts = models.PositiveIntegerField(_("attempts"), default=0)
    given_up_at = models.DateTimeField(_("given up"), null=True)
    #: Why the last attempt failed, in words that are safe to show.
    failure = models.CharField(_("failure"), max_length=200, blank=True)

    class Meta:
        verbose_name = _("job")
        verbose_name_plural = _("jobs")
        default_permissions = ["view", "change"]
        indexes = [models.Index(fields=["kind", "due_at"], name="job_due")]
        constraints = [
            models.CheckConstraint(
                condition=Q(due_at=None) ^ Q(given_up_at=None), name="job_due_or_given_up"
            )
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"
