"""Connects rivals to the packages below, as Django starts."""

from django.apps import AppConfig


class RivalsConfig(AppConfig):
    name = "icehouse.rivals"

    def ready(self) -> None:
        from icehouse.lib import slots
        from icehouse.rivals.views import fillers

        slots.fill("home", fillers.home)
        slots.fill("game-card", fillers.find_button)
        slots.fill("account", fillers.account)
        slots.fill("waiting", fillers.meanwhile)
        slots.fill("table", fillers.score)
        slots.fill("result", fillers.challenge_link)
