"""The small graph of a game's score, as the paths of an SVG."""

from typing import NamedTuple

from games.records import Record


class Graph(NamedTuple):
    """One unit across is a turn, and one unit up is a point."""

    width: int
    height: int
    #: By seat.
    paths: dict[int, str]


def score_graph(record: Record) -> Graph | None:
    """`None` for a game that counts no points, or has no turns."""
    history = [record.start.scores, *(turn.position.scores for turn in record.turns)]
    scores = [score for score in history if score is not None]
    if len(scores) < 2:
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
