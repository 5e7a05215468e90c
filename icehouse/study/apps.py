"""Connects study to the packages below, as Django starts."""

from django.apps import AppConfig


class StudyConfig(AppConfig):
    name = "icehouse.study"

    def ready(self) -> None:
        from icehouse.jobs import kinds
        from icehouse.lib import slots
        from icehouse.study import evaluations, reviewer
        from icehouse.study.views import fillers

        kinds.register(reviewer.REVIEW)
        kinds.register(evaluations.EVALUATE)
        kinds.chores.append(evaluations.clear_out)
        slots.fill("result", fillers.next_level)
        slots.fill("table", fillers.evaluation_bar)
        slots.fill("waiting", fillers.evaluation_bar)
