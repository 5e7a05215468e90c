"""Connects puzzles to the packages below, as Django starts."""

from django.apps import AppConfig


class PuzzlesConfig(AppConfig):
    name = "icehouse.puzzles"

    def ready(self) -> None:
        from icehouse.jobs import kinds
        from icehouse.puzzles import gathering
        from icehouse.study.signals import review_finished

        kinds.register(gathering.GATHER)
        review_finished.connect(gathering.follow)
