"""Sets the review up when Django starts."""

from django.apps import AppConfig, apps
from django.db.models.signals import post_migrate


class StaffConfig(AppConfig):
    name = "icehouse.staff"

    def ready(self) -> None:
        from icehouse.staff.access import create_reviewers

        post_migrate.connect(create_reviewers, sender=apps.get_app_config("tables"))
