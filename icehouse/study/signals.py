"""For the packages above, which remember what a person has learnt."""

from django.dispatch import Signal

#: With `request`, `game` and `step`, which counts from 1. It comes each time that a step is solved.
step_solved = Signal()
