"""What an admin did, in words, with the names that people had at the time."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from icehouse.people.models import Person
from icehouse.tables.models import Entry
from icehouse.tables.payloads import Moderated
from icehouse.tables.presenters.labels import person_name

_ACTS = {
    "abort": gettext_noop("Aborted the table"),
    "hide": gettext_noop("Hid the chat line in entry %(line)d"),
    "dismiss": gettext_noop("Dismissed the reports"),
    "rename": gettext_noop("Renamed %(name)s to %(new_name)s"),
    "block": gettext_noop("Blocked %(name)s"),
    "unblock": gettext_noop("Unblocked %(name)s"),
}
_WITHOUT_NAMES = {
    "rename": gettext_noop("Renamed a player, who is now %(name)s"),
    "block": gettext_noop("Blocked a player, who is now %(name)s"),
    "unblock": gettext_noop("Unblocked a player, who is now %(name)s"),
}


def signature(entry: Entry) -> str:
    """The admin's username, unless they have since deleted their identity."""
    if entry.person is None or _is_deleted(entry.person):
        return _("Anonymous")
    return entry.read(Moderated).admin or entry.person.username


def told(act: Moderated, subject: Person | None) -> str:
    """An act in words. The first release kept no names, and a deleted identity's are not shown."""
    if act.subject and (not act.admin or (subject and _is_deleted(subject))):
        return _(_WITHOUT_NAMES[act.action]) % {"name": person_name(subject)}
    blanks = {"line": act.line, "name": act.name or _("Anonymous"), "new_name": act.new_name}
    return _(_ACTS[act.action]) % blanks


def _is_deleted(person: Person) -> bool:
    return not person.is_active and person.heir_id is None
