"""What a page lacks of a panel's content. `static/js/live/panels.js` puts a patch together."""

from collections.abc import Mapping
from typing import Any

from icehouse.live.panels import once

#: A text of fewer characters is sent whole, since a patch would save next to nothing.
_SHORTEST_PATCHED = 500


def changes(
    before: Mapping[str, Any], now: Mapping[str, Any], *, is_patched: bool
) -> dict[str, Any]:
    """The keys that changed. If `is_patched`, a long text that the page has comes as a patch."""
    changed = {key: new for key, new in now.items() if key not in before or before[key] != new}
    for key, new in changed.items():
        old = before.get(key)
        if is_patched and _is_long(old) and _is_long(new):
            changed[key] = {"patch": once(_patch, old, new)}
    return changed


def _is_long(value: object) -> bool:
    return isinstance(value, str) and len(value) >= _SHORTEST_PATCHED


def _patch(old: str, new: str) -> list[str | list[int]]:
    """The lines of `new`, with `[start, end]` for a slice of `old`'s.

    Unlike `difflib`'s, its time is linear, and a line that has only moved is not sent again.
    """
    lines = old.split("\n")
    places = {line: at for at, line in enumerate(lines)}
    parts: list[str | list[int]] = []
    for line in new.split("\n"):
        run = parts[-1] if parts else None
        if isinstance(run, list) and lines[run[1] : run[1] + 1] == [line]:
            run[1] += 1
        else:
            parts.append([places[line], places[line] + 1] if line in places else line)
    return parts
