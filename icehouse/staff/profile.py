"""What the admin's page of a person says of their blocks, clubs and notices."""

from typing import Any

from icehouse.clubs.models import Member
from icehouse.notices.models import Address
from icehouse.people.models import Person
from icehouse.rivals.models import Block
from icehouse.tables.selectors import holiday_end


def profile_of(person: Person) -> dict[str, Any]:
    """The page's context. It says whether someone can be reached, but gives no address."""
    return {
        "blocks": person.blocks.count(),
        "blocked_by": Block.objects.filter(blocked=person).count(),
        "memberships": Member.objects.current().filter(person=person).select_related("club"),
        "browsers": person.subscriptions.count(),
        "has_address": Address.objects.filter(person=person, is_verified=True).exists(),
        "holiday_end": holiday_end(person),
    }
