"""The websocket of a personal token: `GET me`, at once and after every change."""

from dataclasses import dataclass

from channels.db import database_sync_to_async as in_database
from pydantic_core import to_json

from icehouse.api.auth import require_owner
from icehouse.api.me import me_json
from icehouse.lib.i18n import preferred_language
from icehouse.lib.topics import LOBBY, person_topic, profile_topic, table_topic
from icehouse.live.panels import Drawing, Panel
from icehouse.live.sockets import Socket
from icehouse.live.subscriptions import PanelNews, subscriptions
from icehouse.people.models import Person


@dataclass(frozen=True)
class _Me(Panel):
    """While it is followed, the lobby offers its owner, if that is a program."""

    is_program: bool

    @property
    def place(self) -> str | None:
        return LOBBY if self.is_program else None

    def draw(self) -> Drawing:
        me = me_json(person := Person.objects.get(public_id=self.key))
        tables = [table_topic(table["id"]) for table in me["tables"]]
        return Drawing({"me": me}, [person_topic(person.pk), profile_topic(person.pk), *tables])


class MeStream(Socket):
    _person: Person

    def read_language(self) -> str:
        return preferred_language(self.header(b"accept-language"))

    async def identify(self) -> None:
        player = await in_database(require_owner)(self.header(b"authorization"))
        self._person, self.person_id, self.sign_in = player.person, player.person.pk, player.sign_in

    async def enter(self) -> None:
        panel = _Me(self._person.public_id, self._person.is_program)
        subscriptions.subscribe(self, {"me": lambda: panel})

    def leave(self) -> None:
        subscriptions.unsubscribe(self)

    async def show(self, news: PanelNews) -> None:
        if isinstance(changed := news["me"], Exception):
            await self.reject(changed)
        else:
            await self.deliver(to_json(changed["me"]).decode())
