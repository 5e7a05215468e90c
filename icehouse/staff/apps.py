"""Sets the admin up when Django starts."""

from django.apps import AppConfig, apps
from django.contrib.admin import apps as admin_apps
from django.db.models.signals import post_migrate


class AdminConfig(admin_apps.AdminConfig):
    """Installed in place of `django.contrib.admin`."""

    default = False
    default_site = "icehouse.staff.site.StaffSite"


class StaffConfig(AppConfig):
    name = "icehouse.staff"

    def ready(self) -> None:
        from icehouse.staff.access import create_reviewers

        post_migrate.connect(create_reviewers, sender=apps.get_app_config("tables"))
