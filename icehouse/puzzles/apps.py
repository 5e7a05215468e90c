"""Connects puzzles to the packages below, as Django starts."""

from django.apps import AppConfig


class PuzzlesConfig(AppConfig):
    name = "icehouse.puzzles"

    def ready(self) -> None:
        from icehouse.lib import slots
        from icehouse.puzzles import lessons
        from icehouse.puzzles.views import fillers
        from icehouse.study.signals import step_solved

        step_solved.connect(lessons.step_solved)
        slots.fill("home-end", fillers.daily_card)
        slots.fill("learn", fillers.daily_card)
        slots.fill("course", fillers.lesson_progress)
        slots.fill("practice", fillers.run_button)
        slots.fill("staff-person", fillers.for_staff)
