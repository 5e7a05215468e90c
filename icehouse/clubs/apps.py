"""Connects clubs to the packages below, as Django starts."""

from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "icehouse.clubs"

    def ready(self) -> None:
        from icehouse.clubs import selectors
        from icehouse.clubs.services import rounds
        from icehouse.jobs import kinds
        from icehouse.notices import acquaintance

        kinds.register(rounds.ADVANCE)
        acquaintance.ties.append(selectors.are_clubmates)
