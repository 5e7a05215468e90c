"""One game's figures as charts. Sizes are percentages, so that a chart fits any width."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, timedelta
from statistics import median
from typing import NamedTuple

from django.utils import timezone
from django.utils.formats import date_format, number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from icehouse.staff.labels import ending_label, variant_label
from icehouse.staff.statistics import Figures, Setting
from icehouse.tables.models import Status

_MOST_LENGTH_COLUMNS = 12
_MOST_DAY_COLUMNS = 366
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
    aside: str = ""


class GameCharts(NamedTuple):
    key: str
    title: str
    playing: int
    waiting: int
    days: Columns
    is_by_month: bool
    lengths: Columns | None
    endings: list[Bar]
    #: By who played.
    first_seat: dict[str, list[Bar]]


def charts(game: Figures, since: date) -> GameCharts:
    """A game's charts. That of tables created runs from `since` to today."""
    span = (max([timezone.now().date(), *game.by_day]) - since).days + 1
    days = {(day := since + timedelta(n)): game.by_day[day] for n in range(span)}
    is_by_month = span > _MOST_DAY_COLUMNS
    return GameCharts(
        game.key,
        game.title,
        game.now[Status.PLAYING],
        game.now[Status.OPEN],
        _created(days, "M Y" if is_by_month else "j M Y"),
        is_by_month,
        _lengths(game.lengths) if game.lengths else None,
        _endings(game),
        _balance(game),
    )


def _created(days: dict[date, int], written: str) -> Columns:
    """The chart of tables created. Days that are written alike share a column."""
    amounts: Counter[str] = Counter()
    for day, count in days.items():
        amounts[date_format(day, written)] += count
    summary = ngettext("%(count)d table created", "%(count)d tables created", amounts.total())
    return _columns(summary % {"count": amounts.total()}, list(amounts.items()))


def _lengths(lengths: Counter[int]) -> Columns:
    step = max(lengths) // _MOST_LENGTH_COLUMNS + 1
    amounts = [
        (
            f"{low}–{low + step - 1}" if step > 1 else str(low),
            sum(lengths[turns] for turns in range(low, low + step)),
        )
        for low in range(0, max(lengths) + 1, step)
    ]
    return _columns(_median(lengths), amounts)


def _median(lengths: Counter[int]) -> str:
    middle = median(lengths.elements())
    if middle % 1:  # Plural forms are for whole numbers.
        return _("Median: %(number)s turns") % {"number": number_format(middle)}
    count = int(middle)
    return ngettext("Median: %(count)d turn", "Median: %(count)d turns", count) % {"count": count}


def _endings(game: Figures) -> list[Bar]:
    total = game.endings.total()
    return [
        Bar(ending_label(game.key, ending), str(count), _percent(count / total))
        for ending, count in game.endings.most_common()
    ]


def _balance(game: Figures) -> dict[str, list[Bar]]:
    headings = {
        "people": _("Between people"),
        "mixed": _("People against bots"),
        "bots": _("Between bots"),
    }
    bars: dict[str, list[Bar]] = {players: [] for players in headings}
    for setting, wins in sorted(game.wins.items()):
        bars[setting.players].append(_first_seat(game.key, setting, wins))
    return {headings[players]: some for players, some in bars.items() if some}


def _first_seat(game_key: str, setting: Setting, wins: dict[int, float]) -> Bar:
    seats, variant = setting.seats, variant_label(game_key, setting.variant)
    decided = round(sum(wins.values()))
    share = wins.get(1, 0) / decided
    label = ngettext("With %(count)d player", "With %(count)d players", seats) % {"count": seats}
    figure = _("%(share)d%% of %(games)d") % {"share": round(100 * share), "games": decided}
    return Bar(label, figure, _percent(share), mark=_percent(1 / seats), aside=variant)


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
