"""Connects puzzles to the packages below, as Django starts."""

from django.apps import AppConfig


class PuzzlesConfig(AppConfig):
    name = "icehouse.puzzles"

    def ready(self) -> None:
        from icehouse.lib import slots
        from icehouse.people import signals as people
        from icehouse.puzzles import lessons, lifecycle
        from icehouse.puzzles.views import fillers
        from icehouse.study.signals import step_solved

        step_solved.connect(lessons.step_solved)
        people.person_deleted.connect(lifecycle.person_deleted)
        people.person_merged.connect(lifecycle.person_merged)
        people.progress_sought.connect(lifecycle.has_progress)
        slots.fill("home-end", fillers.daily_card)
        slots.fill("learn", fillers.daily_card)
        slots.fill("course", fillers.lesson_progress)
        slots.fill("practice", fillers.run_button)
        slots.fill("sign-out", fillers.warning_to_guest)
        slots.fill("staff-person", fillers.for_staff)
