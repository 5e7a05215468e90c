"""One game's figures as charts. Sizes are percentages, so that a chart fits any width."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from icehouse.staff.labels import ending_label
from icehouse.staff.statistics import Figures
from icehouse.tables.models import Status

_MOST_LENGTH_COLUMNS = 12
_COLUMN_FILL = 0.8


class Column(NamedTuple):
    label: str
    amount: int
    x: str
    y: str
    width: str
    height: str


class Columns(NamedTuple):
    """A column chart, with a sentence that sums it up."""

    summary: str
    columns: list[Column]
    top: int


class Bar(NamedTuple):
    """A share of a whole. `mark` is the share that chance alone would give."""

    label: str
    figure: str
    width: str
    mark: str = ""


class GameCharts(NamedTuple):
    key: str
    title: str
    playing: int
    waiting: int
    days: Columns
    lengths: Columns | None
    endings: list[Bar]
    first_seat: list[Bar]


def charts(game: Figures) -> GameCharts:
    return GameCharts(
        game.key,
        game.title,
        game.now[Status.PLAYING],
        game.now[Status.OPEN],
        _days(game),
        _lengths(game.lengths) if game.lengths else None,
        _endings(game),
        [_first_seat(seats, wins) for seats, wins in sorted(game.wins.items())],
    )


def _days(game: Figures) -> Columns:
    total = sum(game.by_day.values())
    summary = ngettext("%(count)d table created", "%(count)d tables created", total)
    amounts = [(date_format(day, "j M Y"), count) for day, count in game.by_day.items()]
    return _columns(summary % {"count": total}, amounts)


def _lengths(lengths: Counter[int]) -> Columns:
    step = max(lengths) // _MOST_LENGTH_COLUMNS + 1
    amounts = [
        (
            f"{low}–{low + step - 1}" if step > 1 else str(low),
            sum(lengths[turns] for turns in range(low, low + step)),
        )
        for low in range(0, max(lengths) + 1, step)
    ]
    median = _median(lengths)
    summary = ngettext("Median: %(count)d turn", "Median: %(count)d turns", median)
    return _columns(summary % {"count": median}, amounts)


def _median(counts: Counter[int]) -> int:
    values, half = sorted(counts), counts.total() / 2
    passed = accumulate(counts[value] for value in values)
    return next(value for value, count in zip(values, passed, strict=True) if count >= half)


def _endings(game: Figures) -> list[Bar]:
    total = game.endings.total()
    return [
        Bar(ending_label(game.key, ending), str(count), _percent(count / total))
        for ending, count in game.endings.most_common()
    ]


def _first_seat(seats: int, wins: dict[int, float]) -> Bar:
    decided = round(sum(wins.values()))
    share = wins.get(1, 0) / decided
    label = ngettext("With %(count)d player", "With %(count)d players", seats) % {"count": seats}
    figure = _("%(share)d%% of %(games)d") % {"share": round(100 * share), "games": decided}
    return Bar(label, figure, _percent(share), mark=_percent(1 / seats))


def _columns(summary: str, amounts: Sequence[tuple[str, int]]) -> Columns:
    top = max(1, *(amount for _label, amount in amounts))
    slot = 1 / len(amounts)
    columns = [
        Column(
            label,
            amount,
            x=_percent(slot * (place + (1 - _COLUMN_FILL) / 2)),
            y=_percent(1 - amount / top),
            width=_percent(slot * _COLUMN_FILL),
            height=_percent(amount / top),
        )
        for place, (label, amount) in enumerate(amounts)
    ]
    return Columns(summary, columns, top)


def _percent(share: float) -> str:
    return f"{share:.2%}"
