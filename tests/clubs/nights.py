"""Clubs and events for tests, run through the real services."""

import games
from icehouse.clubs.models import Format
from icehouse.clubs.selectors import Field, find_event
from icehouse.clubs.services import clubs, events
from icehouse.people.guests import new_guest
from icehouse.tables.selectors import find_table
from icehouse.tables.services import endings
from icehouse.tables.services.opening import Plan


class Night:
    """An event whose first entrant, Ann, organises it. Further keywords go to its `Plan`."""

    def __init__(self, size=4, rounds=None, cycles=1, game="ambush", options=None, **plan):
        self.people = [
            new_guest(name) for name in ["Ann", "Bob", "Cleo", "Dan", "Eve", "Fay"][:size]
        ]
        self.organiser = self.people[0]
        self.club = clubs.make_club(self.organiser, "Pyramids")
        plan = Plan(games.Position.start(games.game(game), **options or {}), **plan)
        shape = Format.SWISS if rounds else Format.ROUND_ROBIN
        programme = events.Programme("Friday", plan, shape, rounds, cycles, 600)
        self.id = events.make_event(self.club.id, self.organiser, programme).id
        for person in self.people:
            events.join_and_enter(self.id, person, self.event.invite)

    @property
    def event(self):
        return find_event(self.id)

    @property
    def running(self):
        paired = self.event.pairings.filter(verdict="").order_by("pk")
        return [find_table(each.table_id) for each in paired]

    @property
    def points(self):
        field = Field(self.event)
        return {str(field.entrants[each.entrant]): each.points for each in field.standings}

    def start(self):
        events.start(self.id, self.organiser)
        return self

    def play_round(self):
        """At each table, the later name in the alphabet resigns."""
        for table in self.running:
            loser = max(table.seating.values(), key=lambda seat: seat.name)
            endings.resign(table.id, loser.person_id)
        return self
