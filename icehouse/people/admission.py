"""Who is admitted to an invited site: everyone whom it knows, less the expelled.

So there, nobody new may be made without an invite. `icehouse/gate.py` finds that.
"""

from collections.abc import Callable, Collection

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from icehouse.lib.refusals import Forbidden, Unidentified
from icehouse.people.models import Penalty, Person, Sanction


def expulsions() -> QuerySet[Sanction]:
    return Sanction.objects.filter(penalty=Penalty.EXPULSION)


def expulsion_of(person: Person) -> Sanction | None:
    """It is a block too, which spares everyone else the query. On an open site it is no more."""
    if not (settings.IS_INVITED and person.is_blocked):
        return None
    return expulsions().filter(person=person).first()


def expelled_among(person_ids: Collection[int]) -> set[int]:
    return set(expulsions().filter(person__in=person_ids).values_list("person", flat=True))


def shut_out(person_ids: Collection[int]) -> set[int]:
    """Those of them whom an expulsion keeps out."""
    return expelled_among(person_ids) if settings.IS_INVITED else set()


@transaction.atomic
def newcomer(request: HttpRequest, make: Callable[[], Person]) -> Person:
    """Every request that makes a person does so by this."""
    if not settings.IS_INVITED:
        return make()
    if not (admit := getattr(request, "admit", None)):
        raise not_admitted()
    admit(person := make())
    return person


def not_admitted() -> Unidentified:
    return Unidentified(_("This site is by invitation. Sign in, or ask its owner for a link."))


def expelled() -> Forbidden:
    return Forbidden(_("An admin has expelled you from this site."))
