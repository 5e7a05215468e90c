"""Draws the panels that this process's sockets follow, whenever their topics are announced."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

from channels.db import database_sync_to_async as in_database
from django.db import Error as DatabaseError
from django.utils import translation

from icehouse.lib.background import spawn
from icehouse.lib.topics import person_topic
from icehouse.live.pacing import paced
from icehouse.live.panels import Drawing, Panel
from icehouse.live.sign_ins import SignedIn, dismiss_lapsed

#: Seconds between two rounds, so that a burst of changes is drawn once. It grows with each socket
#: written to, by a second for 1,000 of them, which leaves most of the time to the players.
_REST, _REST_PER_SOCKET = 0.1, 0.001
_RETRY_SECONDS = 2

#: By panel's name: the keys that changed, or why it is no longer followed.
News = dict[str, Mapping[str, Any] | Exception]
_Drawings = dict[tuple[Panel, str], Drawing]


class Subscriber(SignedIn, Protocol):
    """A socket, as its subscriptions see it."""

    language: str
    person_id: int | None

    async def show(self, news: News) -> None: ...

    async def reject(self, error: Exception) -> None: ...


@dataclass(eq=False, slots=True)
class _Subscription:
    socket: Subscriber
    name: str
    find: Callable[[], Panel]
    panel: Panel | None = None
    drawing: Drawing = field(default=Drawing({}, ()))
    #: The drawing's topics, and the reader's own unless the panel is public.
    topics: frozenset[str] = frozenset()


class Subscriptions:
    """One task draws for all, in rounds, so that each socket's messages keep their order."""

    def __init__(self) -> None:
        self._by_socket: dict[Subscriber, list[_Subscription]] = {}
        self._by_topic: defaultdict[str, set[_Subscription]] = defaultdict(set)
        self._present: set[_Subscription] = set()
        self._new: set[_Subscription] = set()
        self._announced: set[str] = set()
        self._is_drawing = False
        self._task: asyncio.Task[None] | None = None

    def subscribe(self, socket: Subscriber, panels: Mapping[str, Callable[[], Panel]]) -> None:
        """Follow these panels, by name, in place of any before. Each is first sent whole."""
        self.unsubscribe(socket)
        self._by_socket[socket] = [_Subscription(socket, *each) for each in panels.items()]
        self._new.update(self._by_socket[socket])
        self._wake()

    def unsubscribe(self, socket: Subscriber) -> None:
        for each in self._by_socket.pop(socket, ()):
            self._drop(each)

    def announce(self, topics: Iterable[str] | None) -> None:
        """`None` means that announcements may have been lost, so that everything is drawn again."""
        for topic in self._by_topic if topics is None else topics:
            # A drawing that is under way may turn out to depend on a topic that has no readers yet.
            if self._is_drawing or topic in self._by_topic:
                self._announced.add(topic)
        self._wake()

    def attendance(self) -> dict[str, frozenset[int]]:
        """The people who are present, by place."""
        people = defaultdict(set)
        for each in self._present:
            if each.panel and each.panel.place and each.socket.person_id:
                people[each.panel.place].add(each.socket.person_id)
        return {place: frozenset(ids) for place, ids in people.items()}

    def _wake(self) -> None:
        if (self._new or self._announced) and (self._task is None or self._task.done()):
            self._task = spawn(self._work())

    async def _work(self) -> None:
        while self._new or self._announced:
            due, topics = set(self._new), self._announced
            due.update(each for topic in topics for each in self._by_topic.get(topic, ()))
            self._announced, self._is_drawing = set(), True
            try:
                rest = _REST + _REST_PER_SOCKET * await self._round(due, topics)
            except DatabaseError:
                self._announced |= topics
                rest = _RETRY_SECONDS
            finally:
                self._is_drawing = False
            await asyncio.sleep(rest)

    async def _round(self, due: set[_Subscription], topics: set[str]) -> int:
        """Returns how many sockets it saw to."""
        private = {each.socket for each in due if not (each.panel and each.panel.is_public)}
        await dismiss_lapsed(list(private))
        sockets = {each.socket for each in due}
        drawings: _Drawings = {}
        async for socket in paced(sockets):
            own = self._by_socket.get(socket, [])
            with translation.override(socket.language):
                found = {each: await _redraw(each, topics, drawings) for each in own if each in due}
                if self._by_socket.get(socket) is own and (news := self._keep(found)):
                    try:
                        await socket.show(news)
                    except Exception as error:  # The other sockets must still hear.
                        await socket.reject(error)
        return len(sockets)

    def _keep(self, found: Mapping[_Subscription, tuple[Panel, Drawing] | Exception]) -> News:
        """Note what each subscription now shows and follows. Returns what its page lacks."""
        news: News = {}
        for each, outcome in found.items():
            if isinstance(outcome, Exception):
                self._drop(each)
                news[each.name] = outcome
                continue
            before, (each.panel, each.drawing) = each.drawing.content, outcome
            self._new.discard(each)
            self._follow(each, frozenset((*each.drawing.topics, *_own_topics(each))))
            (self._present.add if each.panel.place else self._present.discard)(each)
            content = each.drawing.content.items()
            if changed := {k: v for k, v in content if k not in before or before[k] != v}:
                news[each.name] = changed
        return news

    def _drop(self, subscription: _Subscription) -> None:
        self._follow(subscription, frozenset())
        self._new.discard(subscription)
        self._present.discard(subscription)

    def _follow(self, subscription: _Subscription, topics: frozenset[str]) -> None:
        for topic in subscription.topics - topics:
            self._by_topic[topic].remove(subscription)
            if not self._by_topic[topic]:
                del self._by_topic[topic]
        for topic in topics - subscription.topics:
            self._by_topic[topic].add(subscription)
        subscription.topics = topics


def _own_topics(subscription: _Subscription) -> list[str]:
    person_id, panel = subscription.socket.person_id, subscription.panel
    return [person_topic(person_id)] if person_id and not (panel and panel.is_public) else []


async def _redraw(
    subscription: _Subscription, topics: set[str], drawings: _Drawings
) -> tuple[Panel, Drawing] | Exception:
    """A panel's failure is its own, so that the rest of its page goes on."""
    panel, drawing = subscription.panel, subscription.drawing
    try:
        if panel is None or topics.intersection(_own_topics(subscription)):
            panel = await in_database(_find)(subscription)
        if panel == subscription.panel and topics.isdisjoint(drawing.topics):
            return panel, drawing
        if (key := (panel, subscription.socket.language)) not in drawings:
            drawings[key] = await in_database(_draw)(panel)
    except DatabaseError:
        raise
    except Exception as error:
        return error
    return panel, drawings[key]


def _find(subscription: _Subscription) -> Panel:
    panel = subscription.find()
    if subscription.panel is None:
        panel.opened()
    return panel


def _draw(panel: Panel) -> Drawing:
    content, topics = panel.draw()
    return Drawing(content, frozenset(topics))


subscriptions = Subscriptions()
