"""A slow game, and its players' plans."""

from django.test import Client

from icehouse.people import tokens
from icehouse.plans import services as plans
from icehouse.plans.selectors import own_lines
from icehouse.tables.clock import TimeControl
from icehouse.tables.selectors import moves_in_force
from tests.support.tables import Party


class Slow(Party):
    """Lines are written as text, such as "Sb2 Sc3"."""

    def __init__(self, game="ambush", **plan):
        super().__init__(game, clock=TimeControl.days(3), **plan)

    def plan(self, *lines, seat=1):
        plans.replace(self.id, self[seat], self.table.turn, [line.split() for line in lines])
        return self

    def plans(self, seat=1):
        return [" ".join(line) for line in own_lines(self.table, self[seat])]

    @property
    def moves(self):
        return " ".join(turn[0].rpartition(":")[2] for turn in moves_in_force(self.log))

    def api(self, seat=None):
        """A client that sends the personal token of a seat's player."""
        if not seat:
            return Client()
        return Client(headers={"Authorization": f"Bearer {tokens.issue(self.people[seat])}"})

    def put(self, lines, seat=1, turn=None):
        body = {"turn": self.table.turn if turn is None else turn, "lines": lines}
        return self.api(seat).put(f"/api/v1/tables/{self.id}/plans", body, "application/json")
