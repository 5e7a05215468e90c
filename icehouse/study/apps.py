"""Connects study to the packages below, as Django starts."""

from django.apps import AppConfig


class StudyConfig(AppConfig):
    name = "icehouse.study"

    def ready(self) -> None:
        from icehouse.jobs import kinds
        from icehouse.study import evaluations, reviewer

        kinds.register(reviewer.REVIEW)
        kinds.register(evaluations.EVALUATE)
        kinds.chores.append(evaluations.clear_out)
