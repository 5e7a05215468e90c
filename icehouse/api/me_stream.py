"""The websocket of a personal token: `GET me`, at once and after every change."""

import asyncio

from channels.db import database_sync_to_async as in_database
from pydantic_core import to_json

from icehouse.api.auth import require_owner
from icehouse.api.me import me_json
from icehouse.lib.background import repeat, spawn
from icehouse.lib.i18n import preferred_language
from icehouse.lib.topics import person_topic
from icehouse.live.topics import TopicSocket, followers
from icehouse.people import programs
from icehouse.people.models import Person
from icehouse.people.sessions import SignIn


class MeStream(TopicSocket):
    """While it is open, the lobby offers its owner, if that is a program."""

    _person: Person
    _beating: asyncio.Task[None] | None = None

    def read_language(self) -> str:
        return preferred_language(self.header(b"accept-language"))

    async def identify(self) -> None:
        self._person = await in_database(require_owner)(self.header(b"authorization"))
        self.person_id, self.sign_in = self._person.pk, SignIn.by_token(self._person)

    def standing(self) -> int:
        return self._person.pk

    def render(self) -> str:
        self._person.refresh_from_db()
        return to_json(me_json(self._person)).decode()

    async def enter(self) -> None:
        if self._person.is_program:
            await self._beat()  # Before its first message, so that it is listed by then.
            self._beating = spawn(repeat(self._beat, programs.BEAT.total_seconds()))
        await super().enter()

    def leave(self) -> None:
        super().leave()
        if self._beating and self._beating.cancel():
            self._beating = None
            others = followers.of(person_topic(self._person.pk))
            if not any(isinstance(other, MeStream) for other in others):
                spawn(in_database(programs.mark_gone)(self._person.pk))

    async def _beat(self) -> None:
        await in_database(programs.mark_connected)(self._person.pk)
