"""Each visitor's own socket, which keeps the count of what waits for them live on every page."""

import json

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from icehouse.lib.refusals import Unidentified
from icehouse.live.sockets import FromBrowser
from icehouse.live.topics import TopicSocket
from icehouse.notices.messages import latest_call
from icehouse.notices.preferences import set_language
from icehouse.notices.waiting import waiting_for
from icehouse.people.models import Person


def count_in_words(count: int) -> str:
    words = ngettext("%(count)d game waits for you", "%(count)d games wait for you", count)
    return words % {"count": count}


class VisitorSocket(FromBrowser, TopicSocket):
    """On a table's page it counts the other tables, so that a move there costs it nothing."""

    #: Rises with each drawing, so that a list of games can follow it and need not poll.
    _news = 0

    async def enter(self) -> None:
        self.ignored_source = self.scope["url_route"]["kwargs"].get("table_id")
        await super().enter()

    def standing(self) -> int:
        if not self.person_id:
            raise Unidentified(_("You are not signed in."))
        if self.audience is None:
            set_language(self.person_id, self.language)
        return id(self)  # No two share a drawing, since each counts its own news.

    def render(self) -> str:
        self._news += 1
        waiting = waiting_for(Person(pk=self.person_id))
        tables = [each.table.id for each in waiting if each.table.id != self.ignored_source]
        words = count_in_words(len(tables))
        call = latest_call(self.person_id or 0)
        count = {"tables": tables, "words": words, "call": call and call._asdict()}
        return json.dumps({"whole": True, "news": self._news, **count})
