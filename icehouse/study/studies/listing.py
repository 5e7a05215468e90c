"""Studies in lists. No tree is parsed for one, and no log is read."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from django.db.models import QuerySet

from games import records
from games.records import Record
from icehouse.people.models import Person
from icehouse.study import fair_play
from icehouse.study.models import Editor, Study
from icehouse.study.sources import Source
from icehouse.study.studies.reading import default_title, shown_title


class Listed(NamedTuple):
    study: Study
    title: str
    #: The game's title.
    game: str
    is_live: bool


def written_by(person_id: int) -> QuerySet[Study]:
    """Those that a person owns or edits, the newest first."""
    writing = Editor.objects.filter(person=person_id, may_write=True).values("study")
    shown = Study.objects.filter(pk__in=writing, is_hidden=False)
    return shown.exclude(owner__blocks__blocked=person_id).order_by("-created_at", "pk")


def for_a_list(studies: QuerySet[Study]) -> QuerySet[Study]:
    related = studies.select_related("owner", "saved_game").prefetch_related("table__seats")
    return related.defer("notes")


def listed(studies: Iterable[Study], reader: Person) -> Iterator[Listed]:
    """For their editor, or an admin. A title is held back from one who may not see notes early."""
    studies = list(studies)
    titlers = Editor.objects.filter(pk__in=[study.titler for study in studies])
    staff = {*titlers.filter(person__is_staff=True).values_list("pk", flat=True)}
    for study in studies:
        source = _without_moves(study)
        may_edit = fair_play.may_commentate(source, reader.pk) and not reader.is_blocked
        is_held = fair_play.delays_notes(source) and not may_edit
        title = default_title(source) if is_held else shown_title(study, source, staff)
        yield Listed(study, title, source.record.start.game.title, source.is_live)


def _without_moves(study: Study) -> Source:
    """Enough to say what is played, and by whom."""
    if table := study.table:
        return Source(table.id, Record(table.position), table)
    assert study.saved_game
    tags, _blank_line, _moves = study.saved_game.record.partition("\n\n")
    return Source(study.source_id, records.read_one(tags))
