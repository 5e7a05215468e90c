"""Keeps the lobby and "My games" live.

A page's cards are drawn again where they stand, even once they have left its lists. A lineup only
says that the lists have changed: the page lays them out afresh when that moves nothing in use.
"""

from dataclasses import dataclass
from typing import Self

from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils.http import urlencode

from icehouse.clubs.models import Event
from icehouse.lib.topics import LOBBY, person_topic, profile_topic, table_topic
from icehouse.live.panels import Drawing, OwnPanel, Panel, Reader
from icehouse.lobby import events, sections, selectors, studies
from icehouse.lobby.cards import Card, cards
from icehouse.lobby.sections import PAGE_SIZE, Query
from icehouse.notices.waiting import waiting_for
from icehouse.people.models import Person

_MOST_CARDS = 4 * PAGE_SIZE


class LobbyLineup(Panel):
    """Its key is the page's query, as `GAME,SHOW,PAGE`."""

    is_public = True

    def draw(self) -> Drawing:
        programs = sections.programs(query := _query(self.key))
        coming = events.listed(query)
        lineup = sections.lineup(sections.lobby(query), programs, coming)
        profiles = (profile_topic(each.pk) for each in programs)
        return Drawing({"lineup": lineup}, [LOBBY, *profiles, *events.topics(coming.items())])


class EventCards(Panel):
    """Its key is its events' ids."""

    is_public = True

    def draw(self) -> Drawing:
        ids = self.key.split(",")[: events.MOST_EVENTS]
        stored = Event.objects.filter(pk__in=ids).values_list("id", "club")
        return Drawing(events.faces(ids), [LOBBY, *events.topics(stored)])


@dataclass(frozen=True)
class Cards(Panel):
    """Its key is its tables' ids. All who have no part in any of them share one drawing."""

    person_id: int | None

    @classmethod
    def find(cls, key: str, reader: Reader) -> Self:
        own = selectors.concerning(Person(pk=reader.person_id)) if reader.person_id else None
        has_part = own is not None and own.filter(pk__in=_ids(key)).exists()
        return cls(key, reader.person_id if has_part else None)

    def draw(self) -> Drawing:
        drawn = cards(_ids(self.key), self.person_id)
        return Drawing(_regions(drawn), map(table_topic, drawn))


class OwnLineup(OwnPanel):
    def draw(self) -> Drawing:
        if not self.person_id:
            return Drawing({"lineup": sections.lineup([])}, [])
        going = selectors.games_going(person := Person(pk=self.person_id))
        lineup = sections.lineup(sections.mine(_query(self.key), person, going))
        running = map(table_topic, going.due + going.resting + going.others)
        return Drawing({"lineup": lineup}, [person_topic(person.pk), *running])


class OwnCards(OwnPanel):
    """These also say what waits for their reader."""

    def draw(self) -> Drawing:
        if not self.person_id:
            return Drawing({}, [])
        waiting = {each.table.id: each for each in waiting_for(Person(pk=self.person_id))}
        drawn = cards(_ids(self.key), self.person_id, waiting)
        return Drawing(_regions(drawn), [person_topic(self.person_id), *map(table_topic, drawn)])


class OwnStudies(OwnPanel):
    """Its key is its studies' ids."""

    def draw(self) -> Drawing:
        if not self.person_id:
            return Drawing({}, [])
        content, topics = studies.faces(_ids(self.key), self.person_id)
        return Drawing(content, [person_topic(self.person_id), *topics])


def _query(key: str) -> Query:
    return Query.read(QueryDict(urlencode(dict(zip(Query._fields, key.split(","), strict=False)))))


def _ids(key: str) -> list[str]:
    return key.split(",")[:_MOST_CARDS]


def _regions(drawn: dict[str, Card]) -> dict[str, str]:
    return {key: render_to_string("lobby/card_face.html", {"card": drawn[key]}) for key in drawn}
