"""Keeps live what the packages above `tables` show on a table's page."""

from icehouse.clubs.models import Club, Event
from icehouse.lib.topics import person_topic, profile_topic, seats_topic, table_topic
from icehouse.live.panels import Drawing, OwnPanel
from icehouse.notices.push.offer import is_young_and_slow
from icehouse.plans.selectors import planning_seat, plans_topic
from icehouse.tables.presenters.extras import extras
from icehouse.tables.selectors import find_table


class Extras(OwnPanel):
    """It follows no moves, but a slow game's: they end the offer of push, and use up plans."""

    def draw(self) -> Drawing:
        table = find_table(self.key)
        topics = [seats_topic(table.id)]
        if is_young_and_slow(table):
            topics.append(table_topic(table.id))
        if table.seat_of(self.person_id):
            seated = (seat.person_id for seat in table.seating.values())
            topics += [profile_topic(person_id) for person_id in seated if person_id]
        if planner := planning_seat(table, self.person_id):
            topics += [table_topic(table.id), plans_topic(table.id, planner)]
        if table.is_assigned:  # Whether its event is named depends on the club, and on membership.
            clubs = Club.objects.filter(games__table=table).only("id")
            topics += [club.settings_topic for club in clubs]
            if table.has_ended:  # Its result may be corrected.
                events = Event.objects.filter(pairings__table=table).only("id")
                topics += [event.topic for event in events]
            topics += [person_topic(self.person_id)] if self.person_id else []
        return Drawing(extras(table, self.person_id), topics)
