"""Django's own history of what admins did to a person. It holds their name, and no foreign key."""

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import QuerySet

from icehouse.people.models import Person


def admin_history(person: Person) -> QuerySet[LogEntry]:
    kind = ContentType.objects.get_for_model(person)
    return LogEntry.objects.filter(content_type=kind, object_id=str(person.pk))
