"""Connects clubs to the packages below, as Django starts."""

from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "icehouse.clubs"

    def ready(self) -> None:
        from icehouse.clubs import lifecycle, selectors
        from icehouse.clubs.services import rounds
        from icehouse.clubs.views import fillers
        from icehouse.jobs import kinds
        from icehouse.lib import slots
        from icehouse.notices import acquaintance

        kinds.register(rounds.ADVANCE)
        kinds.chores.append(lifecycle.prune)
        acquaintance.ties.append(selectors.are_clubmates)
        slots.fill("home", fillers.own_clubs)
        slots.fill("home-end", fillers.game_night)
        slots.fill("table", fillers.event_link)
        slots.fill("result", fillers.way_back)
