"""The small graphs of a game's score and of who was winning, as the paths of an SVG."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from games.records import Record
from icehouse.study.addresses import address
from icehouse.study.analysis import Analysis
from icehouse.study.judging import Judgement
from icehouse.study.presenters.advice import lead_in_words, share
from icehouse.study.sources import Source


class Graph(NamedTuple):
    """One unit across is a turn, and one unit up is a point."""

    width: int
    height: int
    #: By seat.
    paths: dict[int, str]


class Mark(NamedTuple):
    """A mistake's dot. It stands at percentages, so that it stays round at any width."""

    ply: int
    seat: int
    x: str
    y: str
    words: str
    node: str
    url: str


class LeadGraph(NamedTuple):
    """A hundred units each way, with the lead of the first of its `seats` above the middle."""

    #: From the middle of the left edge to that of the right.
    path: str
    marks: list[Mark]
    #: Each with its name.
    seats: list[tuple[int, str]]


def lead_graph(
    judged: Sequence[Judgement], marked: Mapping[int, Analysis], source: Source, upper: int
) -> LeadGraph | None:
    """`marked` has the board at some plies. `None` if the review lacks the leads."""
    leads = {each: each.lead for each in judged if each.lead is not None}
    if not leads:
        return None
    path, marks = "M0 50", []
    for each, lead in leads.items():
        x = f"{100 * each.ply / len(source.record.turns):.1f}"
        y = f"{100 * (1 - share(lead if upper == 1 else -lead)):.1f}"
        path += f"L{x} {y}"
        if board := marked.get(each.ply):
            words = lead_in_words(lead, source.name)
            marks.append(
                Mark(each.ply, each.seat, f"{x}%", f"{y}%", words, board.node, address(board))
            )
    return LeadGraph(
        f"{path}V50", marks, [(seat, source.name(seat)) for seat in (upper, 3 - upper)]
    )


def score_graph(record: Record) -> Graph | None:
    """`None` for a game in which nobody has scored."""
    history = [record.start.scores, *(turn.position.scores for turn in record.turns)]
    scores = [score for score in history if score is not None]
    if len(scores) < 2 or not any(map(any, scores)):
        return None
    height = max(1, *map(max, scores))
    by_seat = enumerate(zip(*scores, strict=True), 1)
    paths = {seat: _path(points, height) for seat, points in by_seat}
    return Graph(len(record.turns), height, paths)


def _path(points: tuple[int, ...], height: int) -> str:
    rises = (
        f"H{ply - 1}L{ply} {height - score}"
        for ply, score in enumerate(points)
        if ply and score != points[ply - 1]
    )
    return f"M0 {height - points[0]}{''.join(rises)}H{len(points) - 1}"
