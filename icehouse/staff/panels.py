"""Tells an admin's page that its table has changed.

The page then asks for itself again, so what an admin may see is decided in one place, and their
permission is checked afresh each time.
"""

from typing import Self

from django.contrib.sessions.backends.db import SessionStore
from django.utils.translation import gettext as _

from icehouse.lib.refusals import Forbidden
from icehouse.lib.topics import table_topic
from icehouse.live.panels import Drawing, Panel, Reader
from icehouse.people.models import Person
from icehouse.staff.access import may_review
from icehouse.staff.factor import gate
from icehouse.tables.selectors import find_table


class TableLog(Panel):
    @classmethod
    def find(cls, key: str, reader: Reader) -> Self:
        person = Person.objects.get(pk=reader.person_id) if reader.person_id else None
        if not (person and may_review(person)):
            raise Forbidden(_("Only admins and reviewers can follow a table's log."))
        if gate.owed_by(person, SessionStore(reader.session_key)) != gate.Owed.NOTHING:
            raise Forbidden(_("Following a table’s log needs your second factor."))
        return cls(key)

    def draw(self) -> Drawing:
        return Drawing({"revision": find_table(self.key).revision}, [table_topic(self.key)])
