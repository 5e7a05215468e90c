"""The parts of a download that come from studies, which others write in too."""

from collections.abc import Iterator

from django.db.models import QuerySet

from icehouse.belongings.exporting.terms import Order, Row
from icehouse.study.models import Editor, Study
from icehouse.study.presenters.records import record_text
from icehouse.study.studies.passages import plies
from icehouse.study.studies.reading import editor_of, read_study
from icehouse.study.studies.rewriting import written


def readable(order: Order) -> QuerySet[Study]:
    return Study.objects.filter(owner__in=order.selves, is_hidden=False).order_by("created_at")


def records(order: Order) -> Iterator[str]:
    """Their own studies, as they could download each from its page."""
    for study_id in list(readable(order).values_list("pk", flat=True)):
        if study := readable(order).filter(pk=study_id).first():
            reading = read_study(study, as_editor=bool(editor_of(study, order.person.pk)))
            yield record_text(reading.analysis, order.site, reading.title) + "\n"


def own_words(_order: Order, editors: QuerySet[Editor]) -> Iterator[Row]:
    """All that is stored of what they wrote, shown or not, and nothing of the others'."""
    for editor in editors.select_related("study"):
        study = editor.study
        tree = written(study)
        comments = [
            {"turn": ply, "text": text}
            for key, ply in plies(tree).items()
            if (text := tree.nodes[key].comment_by(editor.pk))
        ]
        yield {
            "study": study.id,
            "may_write": editor.may_write,
            "title": study.title if study.titler == editor.pk else "",
            "comments": comments,
            "hidden_comments": [each.text for each in editor.hidden_comments.order_by("pk")],
        }
