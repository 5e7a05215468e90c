"""The line under the prompt that explains the last move's captures."""

import pytest

from icehouse.tables.presenters.captures import caption
from tests.support.tables import Party

pytestmark = pytest.mark.django_db

ONE = "Sb3 Sc3 Md3"
TWO = "Sb3 Sc3 Sf3 Se3 Md3"


@pytest.mark.parametrize(
    ("moves", "buttons", "told"),
    [
        ("Sb3 Sc3", 0, ""),
        (ONE, 1, "Ann captures a small on c3, between b3 and d3: 1 + 2 beats 1."),
        (ONE, 2, "Captured on c3 (1 + 2 beats 1)."),
        (TWO, 0, "Captured on c3 (1 + 2 beats 1), e3 (2 + 1 beats 1)."),
        (TWO, 2, "Captured on c3, e3."),
    ],
)
def test_it_says_as_much_as_fits(moves, buttons, told):
    assert caption(Party().play(moves).table, buttons) == told
