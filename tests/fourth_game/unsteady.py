"""Three in a Row, made to depend on something besides its state in each of the usual ways."""

import random
from dataclasses import replace
from datetime import UTC, datetime

from tests.fourth_game.three_in_a_row import SQUARES, ThreeInARow


class Dice(ThreeInARow):
    """A pyramid lands on any empty square."""

    key = "dice"

    def resolve(self, state, moves):
        empty = [square for square in SQUARES if square not in state]
        return super().resolve(state, {seat: random.choice(empty) for seat in moves})


class Calendar(ThreeInARow):
    """On Sundays the centre is taken from the start."""

    key = "calendar"

    def start(self, seats, options):
        return ("b2",) if datetime.now(UTC).isoweekday() == 7 else ()


class SetOrder(ThreeInARow):
    """Its menu comes in the order of a set of strings."""

    key = "set-order"

    def menu(self, state, seat):
        menu = super().menu(state, seat)
        choices = {choice.key: choice for choice in menu.choices}
        return replace(menu, choices=tuple(choices[key] for key in set(choices)))


class Remembering(ThreeInARow):
    """It keeps the last move on itself, rather than in the state."""

    key = "remembering"
    last = None

    def resolve(self, state, moves):
        self.last = dict(moves)
        return super().resolve(state, moves)

    def json_extras(self, state):
        return {"last": self.last}
