"""Expels people, lets them back or lets them stay, however many at once.

Each act returns how many people it changed, and is safe to repeat.
"""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Q, QuerySet

from icehouse.admissions.models import Admission, Way
from icehouse.cases.models import AdminAct
from icehouse.cases.sanctions import settle_blocks
from icehouse.clubs.models import Member
from icehouse.clubs.selectors import find_club
from icehouse.clubs.services.clubs import keep_organised
from icehouse.lib.batches import batches
from icehouse.lib.topics import announce, person_topic
from icehouse.notices.models import Memo, Tidings
from icehouse.people.admission import expelled_among, expulsions
from icehouse.people.models import Penalty, Person, Sanction
from icehouse.tables.models import Ending, Status, Table
from icehouse.tables.services import names
from icehouse.tables.services.moderation import checked_reason

#: In one transaction, for which moves wait on SQLite.
_AT_ONCE = 200


def expel(admin: Person, reason: str, person_ids: Sequence[int]) -> int:
    """Staff are passed over. Games in progress go on, so that letting someone back undoes it."""
    reason, count = checked_reason(reason), 0
    for some in batches(sorted(person_ids), _AT_ONCE):
        with transaction.atomic():
            ids = _locked(Person.objects.filter(pk__in=some, is_active=True, is_staff=False))
            ids -= expelled_among(ids)
            Sanction.objects.bulk_create(
                Sanction(person_id=each, penalty=Penalty.EXPULSION, reason=reason) for each in ids
            )
            _log(admin, Penalty.EXPULSION, reason, ids)
            settle_blocks(ids)
            announce(*map(person_topic, ids))  # Their sockets are checked, and closed.
        for person in _awaited(some):
            names.call_off_invites(person, Ending.MODERATED)
        count += len(ids)
    _pass_on_clubs()
    return count


def let_back(admin: Person, reason: str, person_ids: Sequence[int]) -> int:
    reason, count = checked_reason(reason), 0
    told = {"penalty": Penalty.EXPULSION, "reason": reason}
    for some in batches(sorted(person_ids), _AT_ONCE):
        with transaction.atomic():
            ids = end(some)
            _log(admin, f"lift-{Penalty.EXPULSION}", reason, ids)
            Memo.objects.bulk_create(
                Memo(person_id=each, tidings=Tidings.LIFTED, details=told) for each in ids
            )
            _keep(ids)
        count += len(ids)
    return count


def keep(admin: Person, person_ids: Sequence[int]) -> int:
    """For those whom the site knew before it was invited, so that the admin is not asked again."""
    count = 0
    for some in batches(sorted(person_ids), _AT_ONCE):
        with transaction.atomic():
            count += _keep(_locked(Person.objects.filter(pk__in=some)))
    if count:
        AdminAct.objects.create(admin=admin, kind="keep", details={"count": count})
    return count


def end(person_ids: Sequence[int]) -> set[int]:
    """In a transaction. Returns those who had been expelled."""
    ids = expelled_among(_locked(Person.objects.filter(pk__in=person_ids)))
    expulsions().filter(person__in=ids).delete()
    settle_blocks(ids)
    return ids


def _keep(ids: set[int]) -> int:
    ids = ids - set(Admission.objects.filter(person__in=ids).values_list("person", flat=True))
    Admission.objects.bulk_create(Admission(person_id=each, way=Way.KEPT) for each in ids)
    return len(ids)


def _locked(people: QuerySet[Person]) -> set[int]:
    return set(people.order_by("pk").select_for_update(no_key=True).values_list("pk", flat=True))


def _log(admin: Person, kind: str, reason: str, ids: set[int]) -> None:
    AdminAct.objects.bulk_create(
        AdminAct(admin=admin, kind=kind, subject_id=each, reason=reason) for each in sorted(ids)
    )


def _pass_on_clubs() -> None:
    organisers = Member.objects.filter(is_organiser=True, club__is_closed=False)
    is_expelled = Q(person__in=expulsions().values("person"))
    led = organisers.exclude(is_expelled).values("club")
    unled = organisers.filter(is_expelled).exclude(club__in=led)
    for club_id in set(unled.values_list("club", flat=True)):
        with transaction.atomic():
            keep_organised(find_club(club_id, lock=True))


def _awaited(person_ids: Sequence[int]) -> QuerySet[Person]:
    """Those of them who are expelled, and have a part in a table that has yet to start."""
    waiting = Table.objects.filter(status=Status.OPEN)
    has_part = Q()
    for field in ("host", "seats__person", "reservations__person"):
        has_part |= Q(pk__in=waiting.filter(**{f"{field}__in": person_ids}).values(field))
    return Person.objects.filter(has_part, pk__in=expulsions().values("person"))
