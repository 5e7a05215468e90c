"""Hands `tables` its one hook, as Django starts."""

from django.apps import AppConfig


class ConsequencesConfig(AppConfig):
    name = "icehouse.consequences"

    def ready(self) -> None:
        from icehouse.consequences import dispatch
        from icehouse.tables import hooks

        hooks.consequences = dispatch
