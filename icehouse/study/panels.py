"""A study, a review's progress, and the spectators' evaluation bar, as they change."""

from dataclasses import dataclass
from html import escape
from typing import Self

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from icehouse.lib.refusals import Forbidden, Missing
from icehouse.lib.topics import table_topic
from icehouse.live.panels import Drawing, Panel, Reader
from icehouse.study import evaluations, fair_play, reviewer, reviews
from icehouse.study.presenters import findings, frames
from icehouse.study.presenters.advice import lead_in_words, share
from icehouse.study.presenters.outline import outline
from icehouse.study.presenters.studies import lead, setting
from icehouse.study.sources import find_source
from icehouse.study.studies.reading import editor_of, find_study, read_study
from icehouse.tables.models import Status
from icehouse.tables.presenters.labels import seat_names
from icehouse.tables.selectors import find_table
from icehouse.tables.visibility import Viewer


@dataclass(frozen=True)
class StudyPanel(Panel):
    """Its readers all share one drawing, and so do its editors."""

    is_patched = True

    is_editor: bool
    may_read_review: bool

    @classmethod
    def find(cls, key: str, reader: Reader) -> Self:
        study = find_study(key)
        may_read = fair_play.may_read_review(find_source(study.source_id), reader.person_id)
        return cls(key, bool(editor_of(study, reader.person_id)), may_read)

    def draw(self) -> Drawing:
        reading = read_study(find_study(self.key), as_editor=self.is_editor)
        analysis, source = reading.analysis, reading.analysis.source
        found = findings.find_review(source, may_read=self.may_read_review)
        content = {
            "moves": outline(analysis, reading.authors, found.verdicts).html,
            "frame": frames.in_lines(analysis),
            "title": escape(reading.title),
            "lead": lead(reading),
            "is_editor": self.is_editor,
            "setting": setting(source),
        }
        return Drawing(content, [*reading.topics, reviewer.review_topic(source.id)])


class TableTurn(Panel):
    """Tells a board on which moves are being planned that its game has moved on."""

    is_public = True

    def draw(self) -> Drawing:
        table = find_table(self.key)
        return Drawing({"turn": table.turn, "over": table.has_ended}, [table_topic(table.id)])


class ReviewProgress(Panel):
    is_public = True

    def draw(self) -> Drawing:
        """A review that has left the queue has something else to show, which its page fetches."""
        if not (review := reviews.find(self.key)):
            raise Missing(_("There is no game at this address."))
        topics = [reviewer.QUEUE_TOPIC, reviewer.review_topic(self.key)]
        if not (progress := reviewer.progress(review)):
            return Drawing({"done": True}, topics)
        html = render_to_string("study/parts/progress.html", {"progress": progress})
        return Drawing({"progress": html}, topics)


class EvaluationBar(Panel):
    """Each drawing asks for the turn in play, so nothing is computed while nobody follows it."""

    @classmethod
    def find(cls, key: str, reader: Reader) -> Self:
        table = find_table(key)
        if not fair_play.may_see_evaluation(table, Viewer.of(table, reader.person_id)):
            raise Forbidden(
                _("Only the spectators of a casual game in progress have an evaluation bar.")
            )
        return cls(key)

    def draw(self) -> Drawing:
        table, bar = find_table(self.key), {}
        if table.status == Status.PLAYING:
            evaluation = evaluations.ask_for(table)
            if (ahead := evaluation.lead) is not None:
                bar = {
                    "share": share(ahead),
                    "words": lead_in_words(ahead, seat_names(table)),
                    "stale": evaluation.turn != table.turn,
                }
        return Drawing(
            {"bar": bar}, [table_topic(table.id), evaluations.evaluation_topic(table.id)]
        )
