"""The sockets of a club's page, an event's page and its wall."""

import asyncio
import json
from datetime import timedelta
from typing import NamedTuple

from channels.db import database_sync_to_async as in_database
from django.utils import timezone

from icehouse.clubs.models import Club, Event, Visit
from icehouse.clubs.presenters.club import club_news
from icehouse.clubs.presenters.event import event_news, event_status
from icehouse.clubs.selectors import (
    Role,
    find_club,
    find_event,
    no_such_club,
    part_in,
    role_in,
    wall_tables,
)
from icehouse.lib.background import repeat, spawn
from icehouse.lib.topics import announce
from icehouse.live.sockets import FromBrowser
from icehouse.live.topics import TopicSocket
from icehouse.live.wall import WallSocket
from icehouse.rivals.selectors import blocked_by

_VISIT = timedelta(seconds=90)


class _Reader(NamedTuple):
    """Of a club or an event. Readers who are alike in this share one drawing."""

    id: str
    role: Role
    part: str | None = None
    blocked: frozenset[int] = frozenset()


class _ClubsSocket(FromBrowser, TopicSocket):
    """While it is open, a member counts as here."""

    audience: _Reader
    shows_the_person = False
    is_a_visit = True
    club: Club
    _visit: Visit | None = None
    _staying: asyncio.Task[None] | None = None

    @property
    def wanted(self) -> str:
        return str(self.scope["url_route"]["kwargs"]["id"])

    async def enter(self) -> None:
        await super().enter()
        if self.audience.role and self.is_a_visit:
            self._staying = spawn(repeat(in_database(self._stay), _VISIT.total_seconds() / 3))

    def leave(self) -> None:
        super().leave()
        if self._staying:
            self._staying.cancel()
            self._staying = None
            spawn(in_database(self._go)())

    def _stay(self) -> None:
        if self._visit is None:
            self._visit = Visit(club=self.club, person_id=self.person_id or 0)
        is_new, self._visit.until = self._visit.pk is None, timezone.now() + _VISIT
        self._visit.save()
        if is_new:
            announce(self.club.topic)

    def _go(self) -> None:
        if self._visit and self._visit.pk:
            self._visit.delete()
            announce(self.club.topic)

    def _still_open(self, club: Club) -> None:
        if not (self.audience.role or club.is_public):
            raise no_such_club()


class ClubSocket(_ClubsSocket):
    def standing(self) -> _Reader:
        self.club = find_club(self.wanted)
        return _Reader(
            self.wanted, role_in(self.club, self.person_id), None, blocked_by(self.person_id)
        )

    def topics(self) -> list[str]:
        return [self.club.topic]

    def render(self) -> str:
        self._still_open(club := find_club(self.wanted))
        news = club_news(club, self.audience.role, self.audience.blocked)
        return json.dumps({"whole": True, **news})


class EventSocket(_ClubsSocket):
    def standing(self) -> _Reader:
        event = find_event(self.wanted)
        self.club = event.club
        return _Reader(
            self.wanted, role_in(self.club, self.person_id), part_in(event, self.person_id)
        )

    def topics(self) -> list[str]:
        return [Event(id=self.wanted).topic]

    def render(self) -> str:
        self._still_open((event := find_event(self.wanted)).club)
        news = event_news(event, self.audience.role, self.audience.part)
        return json.dumps({"whole": True, **news})


class EventWallSocket(EventSocket, WallSocket):
    is_a_visit = False

    def standing(self) -> _Reader:
        return _Reader(self.wanted, min(super().standing().role, Role.MEMBER))

    def render(self) -> str:
        self._still_open((event := find_event(self.wanted)).club)
        status = event_status(event)
        return json.dumps({"whole": True, "status": status, "tables": wall_tables(event)})
