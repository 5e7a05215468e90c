"""Sockets that follow topics: each is sent its page's news afresh whenever one is announced."""

import asyncio
from collections import defaultdict
from collections.abc import Hashable, Iterable

from channels.db import database_sync_to_async as in_database
from django.db import Error as DatabaseError
from django.utils import translation

from icehouse.lib.background import spawn
from icehouse.lib.topics import person_topic, split_source
from icehouse.live.hub import hub
from icehouse.live.pacing import paced
from icehouse.live.relay import relay
from icehouse.live.room import dismiss_lapsed
from icehouse.live.sockets import Socket

#: What is announced in this time is drawn once.
_GATHER_SECONDS = 0.1
_RETRY_SECONDS = 2


class TopicSocket(Socket):
    """A subclass says what it follows and draws it. All three run in the database's thread."""

    #: What `standing` last gave.
    audience: Hashable = None
    #: If not, the person's own topic brings a new drawing only when their standing has changed.
    shows_the_person = True
    #: Whether it shows only what anyone may see, so that a lapsed sign-in need not close it.
    is_public = False
    #: What is announced as coming from here is no news to it.
    ignored_source: str | None = None
    _last_sent: str | None = None

    @property
    def is_open(self) -> bool:
        return self in followers

    def standing(self) -> Hashable:
        """All that `render` depends on but the language, or a `Refusal`. Equals share a drawing.

        It is asked on connecting, and again whenever this person's own topic is announced.
        """
        raise NotImplementedError

    def topics(self) -> Iterable[str]:
        """What to follow, besides the person's own topic."""
        return ()

    def render(self) -> str:
        """The message. It is sent only if it differs from the last."""
        raise NotImplementedError

    async def show(self, message: str) -> None:
        if message != self._last_sent:
            self._last_sent = message
            await self.deliver(message)

    async def enter(self) -> None:
        hub.start()
        own = [person_topic(self.person_id)] if self.person_id else []
        self.audience = await in_database(self.standing)()
        followers.add(self, own + await in_database(lambda: list(self.topics()))())

    def leave(self) -> None:
        followers.remove(self)


class Followers:
    """This process's topic sockets. One task draws for all, so messages keep their order."""

    def __init__(self) -> None:
        self._by_topic: defaultdict[str, set[TopicSocket]] = defaultdict(set)
        self._topics: defaultdict[TopicSocket, set[str]] = defaultdict(set)
        self._stale: set[TopicSocket] = set()
        self._in_doubt: set[TopicSocket] = set()
        self._task: asyncio.Task[None] | None = None

    def __contains__(self, socket: TopicSocket) -> bool:
        return socket in self._topics

    def add(self, socket: TopicSocket, topics: list[str]) -> None:
        relay.on_topics = self._announced
        self._topics[socket].update(topics)
        for topic in topics:
            self._by_topic[topic].add(socket)
        self._in_doubt.add(socket)  # Its standing was read before it could hear of a change.
        self.refresh([socket])

    def remove(self, socket: TopicSocket) -> None:
        for topic in self._topics.pop(socket, ()):
            self._by_topic[topic].discard(socket)
            if not self._by_topic[topic]:
                del self._by_topic[topic]

    def of(self, topic: str) -> set[TopicSocket]:
        return self._by_topic.get(topic, set())

    def refresh(self, sockets: Iterable[TopicSocket]) -> None:
        self._stale.update(sockets)
        if (self._stale or self._in_doubt) and (self._task is None or self._task.done()):
            self._task = spawn(self._work())

    def _announced(self, topics: Iterable[str] | None) -> None:
        """`None` means that announcements may have been lost."""
        for topic, source in map(split_source, list(self._by_topic) if topics is None else topics):
            for socket in self.of(topic):
                if source != socket.ignored_source:
                    is_own = topic == person_topic(socket.person_id or 0)
                    (self._in_doubt if is_own else self._stale).add(socket)
        self.refresh(())

    async def _work(self) -> None:
        while self._stale or self._in_doubt:
            stale, in_doubt = self._stale, self._in_doubt
            self._stale, self._in_doubt = set(), set()
            try:
                await self._draw(stale, in_doubt)
            except DatabaseError:
                self._stale, self._in_doubt = self._stale | stale, self._in_doubt | in_doubt
                await asyncio.sleep(_RETRY_SECONDS)
            await asyncio.sleep(_GATHER_SECONDS)

    async def _draw(self, stale: set[TopicSocket], in_doubt: set[TopicSocket]) -> None:
        due = (stale | in_doubt) & self._topics.keys()
        await dismiss_lapsed([socket for socket in due if not socket.is_public])
        drawn: dict[object, str] = {}
        async for socket in paced(due):
            with translation.override(socket.language):
                try:
                    is_changed = socket in in_doubt and await _has_news(socket)
                    if socket.is_open and (is_changed or socket in stale):
                        message = await _drawing(socket, drawn)
                        if socket.is_open:  # Drawing takes a while.
                            await socket.show(message)
                except Exception as error:  # It comes back by itself, if it may.
                    await socket.turn_away(error)


async def _has_news(socket: TopicSocket) -> bool:
    before, socket.audience = socket.audience, await in_database(socket.standing)()
    return socket.shows_the_person or socket.audience != before


async def _drawing(socket: TopicSocket, drawn: dict[object, str]) -> str:
    if (key := (type(socket), socket.audience, socket.language)) not in drawn:
        drawn[key] = await in_database(socket.render)()
    return drawn[key]


followers = Followers()
