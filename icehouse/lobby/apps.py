"""Has the lobby hear of its tables, as Django starts."""

from django.apps import AppConfig


class LobbyConfig(AppConfig):
    name = "icehouse.lobby"

    def ready(self) -> None:
        from icehouse.lobby import sockets
        from icehouse.tables.signals import table_changing

        table_changing.connect(sockets.table_changing)
