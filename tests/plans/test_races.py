"""Edits and moves in one instant. CI runs these on SQLite and on PostgreSQL."""

from functools import partial

import pytest

from icehouse.plans import services as plans
from icehouse.plans.models import MovePlan
from icehouse.tables.services import moves
from tests.plans.slow import Slow
from tests.tables.test_races import at_once

pytestmark = pytest.mark.django_db(transaction=True)


def test_an_edit_that_meets_the_opponents_move_counts_exactly_if_it_was_accepted():
    for _ in range(8):
        party = Slow().play("Sa1").plan("Sf6 Sa2")
        edit = partial(plans.replace, party.id, party[1], 1, [["Sf6", "Sa3"]])
        accepted = at_once(edit, partial(moves.play, party.id, party[2], 1, "Sf6"))
        assert party.moves == {1: "Sa1 Sf6 Sa2", 2: "Sa1 Sf6 Sa3"}[accepted]
    assert not MovePlan.objects.exists()


def test_an_edit_that_is_overtaken_while_it_is_checked_is_refused(monkeypatch):
    party, check = Slow().play("Sa1").plan("Sf6 Sa2 Se6 Sa3"), plans.Referee.check
    monkeypatch.setattr(plans.Referee, "check", lambda *given: party.play("Sf6") and check(*given))
    assert party.put([["Sf6", "Sa4"]]).status_code == 409
    assert party.plans() == ["Se6 Sa3"]


def test_one_move_from_many_tabs_is_answered_once():
    party = Slow().play("Sa1").plan("* Sa2 Se6 Sa3")
    assert at_once(*[partial(moves.play, party.id, party[2], 1, "Sf6")] * 4) == 4
    assert (party.moves, party.plans()) == ("Sa1 Sf6 Sa2", ["Se6 Sa3"])


def test_lines_that_are_added_from_several_tabs_are_all_kept():
    party = Slow().play("Sa1")
    at_once(*(partial(plans.add, party.id, party[1], 1, [f"S{f}6", "Sa2"]) for f in "cdef"))
    assert len(party.plans()) == 4
