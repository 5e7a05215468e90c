"""Tells an admin's page that its table has changed.

The socket carries only the table's revision. The page then asks for itself again, so what an
admin may see is decided in one place, and their permission is checked afresh each time.
"""

import json
from collections.abc import Sequence

from channels.db import database_sync_to_async
from django.utils.translation import gettext as _

from icehouse.lib.refusals import Forbidden
from icehouse.live.feeds import Feed
from icehouse.live.sockets import BrowserSocket
from icehouse.people.models import Person
from icehouse.staff.access import may_review
from icehouse.tables.models import Entry, Table


class _Revisions(Feed):
    def snapshot(self, table: Table, now: int) -> str:
        return json.dumps({"revision": table.revision})

    def update(self, table: Table, entries: Sequence[Entry], now: int) -> str:
        return self.snapshot(table, now)


class StaffSocket(BrowserSocket):
    feed = _Revisions
    is_admin = True

    async def identify(self) -> None:
        await super().identify()
        if not await database_sync_to_async(self._may_review)():
            raise Forbidden(_("Only admins and reviewers can follow a table's log."))

    def _may_review(self) -> bool:
        return self.person_id is not None and may_review(Person.objects.get(pk=self.person_id))
