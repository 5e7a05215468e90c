from random import Random

from icehouse.live.patches import changes
from tests.support.tabs import updated

ROWS = [f"<li>Row {number}</li>" for number in range(100)]


def test_a_patch_rebuilds_the_text_whatever_was_moved_repeated_or_dropped():
    rng, lines = Random(0), [*ROWS[:20], "", "\r", "\u2028"]
    for _ in range(200):
        before, now = ({"list": "\n".join(rng.choices(lines, k=60))} for _each in "ab")
        assert updated(before, changes(before, now, is_patched=True)) == now


def test_only_a_new_line_is_sent_and_only_to_a_panel_that_asks_for_patches():
    before = {"list": "\n".join(ROWS), "same": "", "short": "a\nb"}
    now = before | {"list": "\n".join([*ROWS[50:], "new", *ROWS[:50]]), "short": "a\nc"}
    patch = {"patch": [[50, 100], "new", [0, 50]]}
    assert changes(before, now, is_patched=True) == {"list": patch, "short": "a\nc"}
    assert changes(before, now, is_patched=False) == {"list": now["list"], "short": "a\nc"}
    assert changes({}, now, is_patched=True) == now
