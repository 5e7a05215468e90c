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
        from icehouse.jobs import kinds
        from icehouse.notices.mail import letters
        from icehouse.staff import digests
        from icehouse.staff.access import create_reviewers

        letters.register(digests.DIGEST)
        kinds.chores.append(digests.send_due)
        post_migrate.connect(create_reviewers, sender=apps.get_app_config("tables"))
