"""The three ways to study a game, which each of them links to."""

from typing import NamedTuple

from django.urls import reverse

from icehouse.study import fair_play, reviews
from icehouse.study.lines import AnalysisLine
from icehouse.study.queries import turned
from icehouse.study.sources import Source


class Tabs(NamedTuple):
    """Addresses that keep the move in view and the board's angle. One not on offer is empty."""

    replay: str
    analysis: str
    review: str


def tabs(source: Source, ply: int, facing: int, person_id: int | None) -> Tabs:
    analysis = review = ""
    if fair_play.may_try_moves(source, person_id):
        analysis = AnalysisLine.along(source, ply, facing).url()
    if not reviews.objection(source):
        review = review_url(source, facing)
    return Tabs(source.url(ply, facing), analysis, review)


def review_url(source: Source, facing: int) -> str:
    return reverse("study:review", args=[source.id]) + turned(facing)
