"""Sets people up when Django starts."""

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out


class PeopleConfig(AppConfig):
    name = "icehouse.people"

    def ready(self) -> None:
        from icehouse.people.sessions import end_all

        user_logged_out.connect(end_all)
