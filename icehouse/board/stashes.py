"""What a seat has beside the board: stocks to pick from, captures and a score."""

from functools import lru_cache

from django.utils.html import escape
from django.utils.translation import gettext, ngettext

from games.scene import Piece, Stash, Stock
from icehouse.board.controls import Controls
from icehouse.board.drawings import draw_piece, draw_pile
from icehouse.lib.i18n import words


def draw_stash(stash: Stash, language: str) -> str:
    """A stash with nothing on offer. `language` must be the active one."""
    return "".join(stash_drawings(stash, language))


@lru_cache(maxsize=1024)
def stash_drawings(stash: Stash, language: str) -> tuple[str, ...]:
    """The same in pieces, of which a move changes few."""
    return _stash(stash, [_idle_stock(stock, language) for stock in stash.stocks], language)


def draw_open_stash(stash: Stash, controls: Controls, language: str) -> str:
    """The stash of the seat that is picking."""
    stocks = [_stock(stock, controls, language) for stock in stash.stocks]
    return "".join(_stash(stash, stocks, language))


def _stash(stash: Stash, stocks: list[str], language: str) -> tuple[str, ...]:
    note = f'<span class="stash__note">{escape(words(stash.note))}</span>' if stash.note else ""
    winnings = _winnings(stash.captures, stash.score)
    return '<span class="stash__stocks">', *stocks, f"</span>{note}{winnings}"


@lru_cache(maxsize=512)
def _idle_stock(stock: Stock, language: str) -> str:
    return _stock(stock, Controls(), language)


def _stock(stock: Stock, controls: Controls, language: str) -> str:
    amount = "" if stock.amount is None else f'<span class="stock__amount">×{stock.amount}</span>'
    spent = " is-spent" if stock.amount == 0 else ""
    attributes = controls.attributes(f"stock:{stock.key}", otherwise="disabled")
    pile = draw_pile(stock.pile, language)
    return f'<button class="stock{spent}" {attributes}>{pile}{amount}</button>'


def _winnings(captures: tuple[Piece, ...], score: int | None) -> str:
    html = ""
    if captures:
        count = len(captures)
        name = ngettext("%(count)d capture", "%(count)d captures", count) % {"count": count}
        pieces = "".join(map(draw_piece, captures))
        html += f'<span class="stash__captures" role="img" aria-label="{escape(name)}">'
        html += f"{pieces}</span>"
    if score is not None:
        html += f'<span class="stash__score"><small>{escape(gettext("Score"))}</small> '
        html += f"{score}</span>"
    return html
