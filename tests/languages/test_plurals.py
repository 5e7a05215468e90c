"""Counts take the right form, in the site's words and in the rules'."""

import pytest
from django.utils import translation

from games.phrases import Who, say_count
from icehouse.lib.i18n import words

COUNTS = (0, 1, 2, 5, 12, 22)


@pytest.mark.parametrize(
    ("language", "nouns"),
    [
        ("en", "minutes minute minutes minutes minutes minutes"),
        ("fr", "minute minute minutes minutes minutes minutes"),
        ("pl", "minut minutę minuty minut minut minuty"),
    ],
)
def test_the_site_counts_minutes(language, nouns):
    english = ("Try again in %(count)d minute.", "Try again in %(count)d minutes.")
    with translation.override(language):
        said = [translation.ngettext(*english, count) for count in COUNTS]
    assert [line.rstrip(".").split()[-1] for line in said] == nouns.split()


@pytest.mark.parametrize(
    ("language", "nouns"),
    [
        ("en", "pips pip pips pips pips pips"),
        ("fr", "point point points points points points"),
        ("pl", "oczek oczko oczka oczek oczek oczka"),
    ],
)
def test_the_rules_count_pips(language, nouns):
    english = ("{who} has captured {count} pip", "{who} has captured {count} pips")
    with translation.override(language):
        said = [words(say_count(*english, count, who=Who(1))) for count in COUNTS]
    assert [line.split()[-1] for line in said] == nouns.split()
