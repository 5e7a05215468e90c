"""The studies under "My games"."""

from collections.abc import Sequence

from django.template.loader import render_to_string

from icehouse.lib.topics import profile_topic, seats_topic
from icehouse.live.panels import Drawing
from icehouse.people.models import Person
from icehouse.study.studies import listing
from icehouse.tables.presenters.labels import person_name


def faces(study_ids: Sequence[str], person_id: int) -> Drawing:
    """By id. One that the person does not write in says only that it has gone."""
    if not study_ids:
        return Drawing({}, [])
    own = listing.for_a_list(listing.written_by(person_id).filter(pk__in=study_ids))
    rows = {row.study.id: row for row in listing.listed(own, Person.objects.get(pk=person_id))}
    topics = []
    for study in (row.study for row in rows.values()):
        seated = (seat.person_id for seat in study.table.seating.values()) if study.table else ()
        topics += [profile_topic(pk) for pk in (study.owner_id, *seated) if pk]
        topics += [seats_topic(study.table_id)] if study.table_id else []
    return Drawing({key: _face(rows.get(key), person_id) for key in study_ids}, topics)


def _face(row: listing.Listed | None, person_id: int) -> str:
    owner = person_name(row.study.owner) if row and row.study.owner_id != person_id else ""
    return render_to_string("lobby/study_face.html", {"row": row, "owner": owner})
