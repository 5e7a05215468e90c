"""The people of an invited site, by how they stand."""

from django.conf import settings
from django.db.models import Exists, OuterRef, QuerySet

from icehouse.admissions.models import Admission
from icehouse.people.admission import expulsions
from icehouse.people.models import Person

_IS_EXPELLED = Exists(expulsions().filter(person=OuterRef("pk")))


def is_open_by_accident() -> bool:
    """Whether a site that has admitted people was started with no word on its access."""
    return not (settings.IS_INVITED or settings.ACCESS_IS_STATED) and Admission.objects.exists()


def admitted() -> QuerySet[Person]:
    """Less the staff, whom nobody can expel."""
    return Person.objects.filter(~_IS_EXPELLED, is_active=True, is_staff=False)


def already_known() -> QuerySet[Person]:
    """Those who came by no invite, and whom no admin has yet let stay."""
    return admitted().exclude(Exists(Admission.objects.filter(person=OuterRef("pk"))))


def expelled() -> QuerySet[Person]:
    return Person.objects.filter(_IS_EXPELLED, is_active=True)
