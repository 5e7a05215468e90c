"""Connects clubs to the packages below, as Django starts."""

from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "icehouse.clubs"

    def ready(self) -> None:
        from icehouse.clubs.services import namesakes, rounds
        from icehouse.jobs import kinds

        kinds.register(rounds.ADVANCE)
        kinds.register(namesakes.MARK)
