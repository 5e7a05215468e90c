"""Draws the panels that this process's sockets follow, whenever their topics are announced."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

from channels.db import database_sync_to_async as in_database
from django.conf import settings
from django.utils import translation

from icehouse.lib.background import spawn
from icehouse.lib.database import OUTAGES
from icehouse.lib.refusals import Refusal
from icehouse.lib.topics import person_topic
from icehouse.live.pacing import paced
from icehouse.live.panels import Drawing, Panel, one_round
from icehouse.live.patches import changes
from icehouse.live.sign_ins import SignedIn, dismiss_lapsed

#: Seconds between two rounds, so that a burst of changes is drawn once. It grows with each socket
#: written to, by a second for 1,000 of them, which leaves most of the time to the players.
_REST, _REST_PER_SOCKET = 0.1, 0.001
_RETRY_SECONDS = 2
RECHECK_SECONDS = 60

#: By panel's name: the keys that changed, or why it could not be drawn.
PanelNews = dict[str, Mapping[str, Any] | Exception]


class Subscriber(SignedIn, Protocol):
    """A socket, as its subscriptions see it."""

    language: str
    person_id: int | None

    async def show(self, news: PanelNews) -> None: ...

    async def reject(self, error: Exception) -> None: ...


@dataclass(eq=False, slots=True)
class _Subscription:
    socket: Subscriber
    name: str
    find: Callable[[], Panel]
    panel: Panel | None = None
    drawing: Drawing = field(default=Drawing({}, ()))
    topics: frozenset[str] = frozenset()

    @property
    def is_public(self) -> bool:
        return bool(self.panel and self.panel.is_public) and not settings.IS_INVITED

    def own_topics(self) -> list[str]:
        """What has the panel found again, since its reader may now see more or less."""
        person_id = self.socket.person_id
        return [person_topic(person_id)] if person_id and not self.is_public else []


class Subscriptions:
    """One task draws for all, in rounds, so that each socket's messages keep their order."""

    def __init__(self) -> None:
        self._by_socket: dict[Subscriber, list[_Subscription]] = {}
        self._by_topic: defaultdict[str, set[_Subscription]] = defaultdict(set)
        self._present: set[_Subscription] = set()
        #: To be found and drawn, whatever has been announced.
        self._due: set[_Subscription] = set()
        #: When each socket's panels were last made due, the earliest first.
        self._checked_at: dict[Subscriber, float] = {}
        self._announced: set[str] = set()
        self._is_drawing = False
        self._task: asyncio.Task[None] | None = None

    def subscribe(self, socket: Subscriber, panels: Mapping[str, Callable[[], Panel]]) -> None:
        """Follow these panels, by name, in place of any before. Each is first sent whole."""
        self.unsubscribe(socket)
        self._by_socket[socket] = [_Subscription(socket, *each) for each in panels.items()]
        self._check(socket)

    def unsubscribe(self, socket: Subscriber) -> None:
        self._checked_at.pop(socket, None)
        for each in self._by_socket.pop(socket, ()):
            self._drop(each)

    def announce(self, topics: Iterable[str] | None) -> None:
        """`None` means that announcements may have been lost, so that everything is drawn again."""
        for topic in self._by_topic if topics is None else topics:
            # A drawing that is under way may turn out to depend on a topic that has no readers yet.
            if self._is_drawing or topic in self._by_topic:
                self._announced.add(topic)
        self._wake()

    def recheck(self) -> None:
        """Draw again the page that has waited longest, in case a process died before announcing."""
        socket, checked_at = next(iter(self._checked_at.items()), (None, 0))
        if socket and time.monotonic() - checked_at >= RECHECK_SECONDS:
            self._check(socket)

    def attendance(self) -> dict[str, frozenset[int]]:
        """The people who are present, by place."""
        people = defaultdict(set)
        for each in self._present:
            if each.panel and each.panel.place and each.socket.person_id:
                people[each.panel.place].add(each.socket.person_id)
        return {place: frozenset(ids) for place, ids in people.items()}

    def _check(self, socket: Subscriber) -> None:
        self._checked_at.pop(socket, None)
        self._checked_at[socket] = time.monotonic()
        self._due.update(self._by_socket[socket])
        self._wake()

    def _wake(self) -> None:
        if (self._due or self._announced) and (self._task is None or self._task.done()):
            self._task = spawn(self._work())

    async def _work(self) -> None:
        while self._due or self._announced:
            due, topics = self._due, self._announced
            self._due, self._announced, self._is_drawing = set(), set(), True
            try:
                with one_round():
                    rest = _REST + _REST_PER_SOCKET * await self._round(_Round(due, topics))
            except OUTAGES:
                self._due, self._announced = self._due | due, self._announced | topics
                rest = _RETRY_SECONDS
            finally:
                self._is_drawing = False
            await asyncio.sleep(rest)

    async def _round(self, this: "_Round") -> int:
        """Returns how many sockets it saw to."""
        touched = this.due.union(*(self._by_topic.get(topic, ()) for topic in this.topics))
        touched = {each for each in touched if each.socket in self._by_socket}
        await dismiss_lapsed(list({each.socket for each in touched if not each.is_public}))
        sockets = {each.socket for each in touched}
        async for socket in paced(sockets):
            own = self._by_socket.get(socket, [])
            with translation.override(socket.language):
                found = {each: await this.draw(each) for each in own if each in touched}
                if self._by_socket.get(socket) is own and (news := self._keep(found)):
                    try:
                        await socket.show(news)
                    except Exception as error:  # The other sockets must still hear.
                        await socket.reject(error)
        return len(sockets)

    def _keep(self, found: Mapping[_Subscription, tuple[Panel, Drawing] | Exception]) -> PanelNews:
        """Note what each subscription now shows and follows. Returns what its page lacks."""
        news: PanelNews = {}
        for each, outcome in found.items():
            if isinstance(outcome, Exception):
                news[each.name] = outcome
                if isinstance(outcome, Refusal):  # After any other failure it is tried again.
                    self._by_socket[each.socket].remove(each)
                    self._drop(each)
                continue
            before, (each.panel, each.drawing) = each.drawing.content, outcome
            self._follow(each, frozenset((*each.drawing.topics, *each.own_topics())))
            (self._present.add if each.panel.place else self._present.discard)(each)
            if changed := changes(before, each.drawing.content, is_patched=each.panel.is_patched):
                news[each.name] = changed
        return news

    def _drop(self, subscription: _Subscription) -> None:
        self._follow(subscription, frozenset())
        self._present.discard(subscription)

    def _follow(self, subscription: _Subscription, topics: frozenset[str]) -> None:
        for topic in subscription.topics - topics:
            self._by_topic[topic].remove(subscription)
            if not self._by_topic[topic]:
                del self._by_topic[topic]
        for topic in topics - subscription.topics:
            self._by_topic[topic].add(subscription)
        subscription.topics = topics


class _Round:
    """What is to be drawn in one round, and the drawings that its subscriptions share."""

    def __init__(self, due: set[_Subscription], topics: set[str]) -> None:
        self.due, self.topics = due, topics
        self._drawings: dict[tuple[Panel, str], Drawing] = {}

    async def draw(self, subscription: _Subscription) -> tuple[Panel, Drawing] | Exception:
        """A panel's failure is its own, so that the rest of its page goes on."""
        panel, drawing, is_due = subscription.panel, subscription.drawing, subscription in self.due
        try:
            if panel is None or is_due or self.topics.intersection(subscription.own_topics()):
                panel = await in_database(_find)(subscription)
            if (
                panel == subscription.panel
                and not is_due
                and self.topics.isdisjoint(drawing.topics)
            ):
                return panel, drawing
            if (key := (panel, subscription.socket.language)) not in self._drawings:
                self._drawings[key] = await in_database(_draw)(panel)
        except OUTAGES:
            raise
        except Exception as error:
            return error
        return panel, self._drawings[key]


def _find(subscription: _Subscription) -> Panel:
    panel = subscription.find()
    if subscription.panel is None:
        panel.opened()
    return panel


def _draw(panel: Panel) -> Drawing:
    content, topics = panel.draw()
    return Drawing(content, frozenset(topics))


subscriptions = Subscriptions()
