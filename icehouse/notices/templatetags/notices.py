"""What notices show on other packages' pages."""

from hashlib import sha256
from typing import Any

from django import template
from django.contrib.sessions.backends.base import SessionBase

from icehouse.notices.models import Subscription
from icehouse.notices.push.keys import public_key
from icehouse.notices.push.offer import is_young_and_slow
from icehouse.notices.waiting import waiting_elsewhere
from icehouse.people.models import Person
from icehouse.tables import policy
from icehouse.tables.models import Status, Table
from icehouse.tables.selectors import holiday_days_left, holiday_end

register = template.Library()


@register.inclusion_tag("notices/head.html")
def push_settings(person: Person, session: SessionBase) -> dict[str, Any]:
    known = Subscription.objects.filter(
        session=session.session_key, auth_hash=person.get_session_auth_hash()
    )
    # By these the page can tell that its browser's subscription is one that the site can use.
    prints = [sha256(f"{public_key()} {each.endpoint}".encode()).hexdigest() for each in known]
    return {"subscribed": " ".join(prints)}


@register.inclusion_tag("notices/count.html")
def waiting_count(person: Person, table_shown: str) -> dict[str, Any]:
    return {"count": len(waiting_elsewhere(person, table_shown))}


@register.inclusion_tag("notices/account.html")
def notices_and_holiday(person: Person) -> dict[str, Any]:
    return {
        "has_memos": person.memos.exists() or person.sanctions.exists(),
        "holiday_end": holiday_end(person),
        "days_left": holiday_days_left(person),
        "days_a_year": policy.HOLIDAY_DAYS,
    }


@register.inclusion_tag("notices/push_offer.html")
def push_offer(table: Table, person_id: int | None) -> dict[str, Any]:
    """Only when it is of use: while a friend is awaited, and at the start of a slow game."""
    seat = table.seat_of(person_id)
    is_waiting = table.status == Status.OPEN and (seat or table.host_id == person_id)
    return {"is_waiting": is_waiting, "is_starting": seat and is_young_and_slow(table)}
