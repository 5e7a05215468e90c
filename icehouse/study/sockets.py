"""A review's progress, and the spectators' evaluation bar, as they change."""

import json
from collections.abc import Iterable, Sequence

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from icehouse.lib.refusals import Forbidden, Missing
from icehouse.live.feeds import Feed
from icehouse.live.hub import hub
from icehouse.live.sockets import FromBrowser
from icehouse.live.topics import TopicSocket, followers
from icehouse.people.sessions import SignIn
from icehouse.study import evaluations, fair_play, reviewer, reviews
from icehouse.study.presenters.advice import lead_in_words, share
from icehouse.tables.models import Entry, Status, Table
from icehouse.tables.presenters.labels import seat_names
from icehouse.tables.selectors import find_table
from icehouse.tables.visibility import Viewer


class _GameSocket(FromBrowser, TopicSocket):
    shows_the_person = False

    @property
    def game_id(self) -> str:
        return str(self.scope["url_route"]["kwargs"]["id"])


class ReviewSocket(_GameSocket):
    def standing(self) -> str:
        if not reviews.find(self.game_id):
            raise Missing(_("There is no game at this address."))
        return self.game_id

    def topics(self) -> Iterable[str]:
        return reviewer.QUEUE_TOPIC, reviewer.review_topic(self.game_id)

    def render(self) -> str:
        """No progress means that the page has something else to show."""
        review = reviews.find(self.game_id)
        progress = review and reviewer.progress(review)
        html = progress and render_to_string("study/parts/progress.html", {"progress": progress})
        return json.dumps({"whole": True, "progress": html})


class EvaluationSocket(_GameSocket):
    """Each drawing asks for the turn in play, so nothing is computed once the last has closed."""

    _lookout: "_Lookout | None" = None

    def standing(self) -> str:
        table = find_table(self.game_id)
        if not fair_play.may_see_evaluation(table, Viewer.of(table, self.person_id)):
            raise _barred()
        return table.id

    def topics(self) -> Iterable[str]:
        return [evaluations.evaluation_topic(self.game_id)]

    def render(self) -> str:
        table = find_table(self.game_id)
        news: dict[str, object] = {"whole": True}
        if table.status == Status.PLAYING:
            evaluation = evaluations.ask_for(table)
            if (lead := evaluation.lead) is not None:
                news |= {"share": share(lead), "words": lead_in_words(lead, seat_names(table))}
                news["stale"] = evaluation.turn != table.turn
        return json.dumps(news)

    async def enter(self) -> None:
        await super().enter()
        self._lookout = _Lookout(self)
        await hub.admit(self.game_id, self._lookout, as_it_stands=True)

    def leave(self) -> None:
        super().leave()
        if self._lookout:
            hub.release(self.game_id, self._lookout)


class _TurnFeed(Feed):
    """Says which turn it is, or nothing to a viewer who may no longer see the bar."""

    def snapshot(self, table: Table, now: int) -> str:
        may_see = fair_play.may_see_evaluation(table, self.viewer)
        return f"{table.status} {table.turn}" if may_see else ""

    def update(self, table: Table, entries: Sequence[Entry], now: int) -> str:
        return self.snapshot(table, now)


class _Lookout:
    """A bar's place in its table's room, where it hears of moves. It is not counted."""

    feed: type[Feed] = _TurnFeed
    sign_in: SignIn | None = None
    is_admin = is_counted = is_looking = False

    def __init__(self, socket: EvaluationSocket) -> None:
        self.language, self.person_id = socket.language, socket.person_id
        self._socket = socket
        self._heard: str | None = None

    async def deliver(self, message: str) -> None:
        if message == self._heard:
            return
        self._heard = message
        if message:
            followers.refresh([self._socket])
        else:
            await self._socket.turn_away(_barred())

    async def dismiss(self) -> None:
        await self._socket.dismiss()


def _barred() -> Forbidden:
    return Forbidden(_("Only the spectators of a casual game in progress have an evaluation bar."))
