"""Tells an admin's page that its table has changed.

The page then asks for itself again, so what an admin may see is decided in one place, and their
permission is checked afresh each time.
"""

from typing import Self

from django.utils.translation import gettext as _

from icehouse.lib.refusals import Forbidden
from icehouse.lib.topics import table_topic
from icehouse.live.panels import Drawing, Panel, Reader
from icehouse.people.models import Person
from icehouse.staff.access import may_review
from icehouse.tables.selectors import find_table


class TableLog(Panel):
    @classmethod
    def find(cls, key: str, reader: Reader) -> Self:
        if not (reader.person_id and may_review(Person.objects.get(pk=reader.person_id))):
            raise Forbidden(_("Only admins and reviewers can follow a table's log."))
        return cls(key)

    def draw(self) -> Drawing:
        return Drawing({"revision": find_table(self.key).revision}, [table_topic(self.key)])
