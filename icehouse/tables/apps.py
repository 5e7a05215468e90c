"""Gives the worker the packing of finished games, as Django starts."""

from django.apps import AppConfig


class TablesConfig(AppConfig):
    name = "icehouse.tables"

    def ready(self) -> None:
        from icehouse.jobs import kinds
        from icehouse.tables.services import packing

        kinds.register(packing.PACK)
        kinds.chores.append(packing.schedule)
