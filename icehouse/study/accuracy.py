"""How well a seat played a game, by its review."""

from collections.abc import Iterable
from typing import NamedTuple

from icehouse.study.judging import Judgement
from icehouse.study.reviews import LEAST_LOSS


class Accuracy(NamedTuple):
    moves: int
    #: Those that the review does not call a mistake.
    sound: int

    @property
    def percent(self) -> int:
        return round(100 * self.sound / self.moves)


def accuracy(judged: Iterable[Judgement], seat: int) -> Accuracy | None:
    """`None` for a seat that made no move."""
    losses = [each.loss for each in judged if each.seat == seat]
    return Accuracy(len(losses), sum(loss < LEAST_LOSS for loss in losses)) if losses else None
