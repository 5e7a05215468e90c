"""Connects puzzles to the packages below, as Django starts."""

from django.apps import AppConfig


class PuzzlesConfig(AppConfig):
    name = "icehouse.puzzles"

    def ready(self) -> None:
        from icehouse.puzzles import lessons
        from icehouse.study.signals import step_solved

        step_solved.connect(lessons.step_solved)
