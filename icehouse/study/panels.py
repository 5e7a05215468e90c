"""A review's progress, and the spectators' evaluation bar, as they change."""

from typing import Self

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from icehouse.lib.refusals import Forbidden, Missing
from icehouse.lib.topics import table_topic
from icehouse.live.panels import Drawing, Panel, Reader
from icehouse.study import evaluations, fair_play, reviewer, reviews
from icehouse.study.presenters.advice import lead_in_words, share
from icehouse.tables.models import Status
from icehouse.tables.presenters.labels import seat_names
from icehouse.tables.selectors import find_table
from icehouse.tables.visibility import Viewer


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
            if (lead := evaluation.lead) is not None:
                bar = {
                    "share": share(lead),
                    "words": lead_in_words(lead, seat_names(table)),
                    "stale": evaluation.turn != table.turn,
                }
        return Drawing(
            {"bar": bar}, [table_topic(table.id), evaluations.evaluation_topic(table.id)]
        )
