"""CSV that a spreadsheet opens as it was meant."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Sequence

#: Without it, Excel does not read a file as UTF-8.
BYTE_ORDER_MARK = "\ufeff"
_FORMULA_SIGNS = ("=", "+", "-", "@")
_SEPARATORS = ";\t"


def inert(text: str) -> str:
    """Put an apostrophe wherever a spreadsheet could take the text to start a formula.

    One that splits lines at semicolons, as in France, starts a cell after each of those too.
    """
    safe, at_start = "", True
    for char in text:
        if at_start and unicodedata.normalize("NFKC", char).startswith(_FORMULA_SIGNS):
            safe += "'"
        at_start = char in _SEPARATORS or (at_start and (char.isspace() or char == '"'))
        safe += char
    return safe


def csv_lines(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()
