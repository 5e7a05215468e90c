"""What a board shows only when it is a study."""

from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from icehouse.study import notes
from icehouse.study.fair_play import delays_notes, may_try_moves
from icehouse.study.models import TITLE_LENGTH
from icehouse.study.sources import Source
from icehouse.study.studies.reading import DELAY, Reading
from icehouse.study.visits import Visit
from icehouse.tables.presenters.labels import person_name


def study_context(visit: Visit, site: str) -> dict[str, Any]:
    assert visit.reading
    reading, study, source = visit.reading, visit.reading.study, visit.analysis.source
    context = {
        "study": study,
        "title": reading.title,
        "lead": lead(reading),
        "setting": setting(source),
        "was_editor": visit.person
        and study.editors.filter(person=visit.person, may_write=False).exists(),
        "read_url": site + study.get_absolute_url(),
        "delay": DELAY if delays_notes(source) else 0,
        "may_try": may_try_moves(source, visit.person_id),
    }
    if visit.editor:
        editors = study.editors.filter(may_write=True).select_related("person").order_by("pk")
        context |= {
            "editors": [person_name(person) for person in dict.fromkeys(e.person for e in editors)],
            "may_rename": notes.takes_words(visit.person),
            "title_length": TITLE_LENGTH,
        }
    if visit.editor and study.owner_id == visit.person_id:
        context["write_url"] = site + reverse(
            "study:join", args=[study.id, study.invitation.secret]
        )
    return context


def lead(reading: Reading) -> dict[str, Any]:
    """For the page's script: who presents, and the game's latest node while it is played."""
    source, presenter = reading.analysis.source, reading.presenter
    name = reading.authors.get(presenter.pk, "") if presenter else ""
    is_behind = reading.is_late and source.table and not source.table.is_slow
    return {
        "presenter": presenter and presenter.pk,
        "name": _("two turns late") if is_behind else name,
        "latest": source.tree.game[-1] if source.is_live else "",
    }


def setting(source: Source) -> str:
    """When this changes, so do parts of the page that no panel keeps."""
    return " ".join([f"{source.is_live:d}", *source.seat_names()])
