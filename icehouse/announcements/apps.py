"""Registers the job that ends an announcement, as Django starts."""

from django.apps import AppConfig


class AnnouncementsConfig(AppConfig):
    name = "icehouse.announcements"

    def ready(self) -> None:
        from icehouse.announcements import services
        from icehouse.jobs import kinds

        kinds.register(services.EXPIRE)
