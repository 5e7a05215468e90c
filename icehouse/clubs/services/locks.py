"""The locks under which it is decided who is in: a person's, then a club's, then an event's.

Whatever is checked once they are held stays true until the transaction ends.
"""

from django.utils.translation import gettext as _

from icehouse.clubs.models import Event
from icehouse.clubs.selectors import find_club, find_event
from icehouse.lib.refusals import Unidentified
from icehouse.people.guests import require_welcome
from icehouse.people.locks import lock_person
from icehouse.people.models import Person
from icehouse.people.sanctions import require_unhindered


def lock_welcome(person: Person) -> None:
    """Refuse someone who is blocked, or has just been deleted or merged into an account."""
    if not (now := lock_person(person)).is_active:
        raise Unidentified(_("You are not signed in."))
    require_welcome(now)
    require_unhindered(now)


def lock_event(event_id: str) -> Event:
    """Lock an event and its club, so that nobody joins, leaves or is removed meanwhile."""
    find_club(find_event(event_id).club_id, lock=True)
    return find_event(event_id, lock=True)
