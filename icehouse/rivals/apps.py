"""Connects rivals to the packages below, as Django starts."""

from django.apps import AppConfig


class RivalsConfig(AppConfig):
    name = "icehouse.rivals"

    def ready(self) -> None:
        from icehouse.jobs import kinds
        from icehouse.rivals import settling

        kinds.register(settling.SETTLE)
