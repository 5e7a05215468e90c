"""Connects flags to the packages below, as Django starts."""

from django.apps import AppConfig


class FlagsConfig(AppConfig):
    name = "icehouse.flags"

    def ready(self) -> None:
        from icehouse.flags import watching
        from icehouse.jobs import kinds

        kinds.register(watching.WATCH)
        kinds.chores.append(watching.clear_out)
