"""The people of an invited site, by how they stand."""

from django.db.models import Exists, OuterRef, QuerySet

from icehouse.admissions.models import Admission
from icehouse.people.admission import expulsions
from icehouse.people.models import Person

_IS_EXPELLED = Exists(expulsions().filter(person=OuterRef("pk")))


def admitted() -> QuerySet[Person]:
    """Less the staff, whom nobody can expel."""
    return Person.objects.filter(~_IS_EXPELLED, is_active=True, is_staff=False)


def already_known() -> QuerySet[Person]:
    """Those who came by no invite, and whom no admin has yet let stay."""
    return admitted().exclude(Exists(Admission.objects.filter(person=OuterRef("pk"))))


def expelled() -> QuerySet[Person]:
    return Person.objects.filter(_IS_EXPELLED, is_active=True)
