from datetime import timedelta

import pytest

import games
from icehouse.lib.refusals import Conflict, Invalid
from icehouse.people.guests import new_guest
from icehouse.tables.clock import DAY, TimeControl
from icehouse.tables.selectors import find_table, holiday_days_left, uptime
from icehouse.tables.services import endings, holidays, opening
from tests.support.tables import Party

pytestmark = pytest.mark.django_db


def test_a_holiday_stops_my_slow_clock_until_it_ends(wait):
    party = Party(clock=TimeControl.days(2)).play("Sa1 Sb2")
    wait(timedelta(days=1))
    holidays.begin(party.people[1], 10)
    wait(timedelta(days=10))
    assert party.table.clock.read(uptime().now) == (DAY, 2 * DAY)
    wait(timedelta(days=1))
    assert party.table.winners == [2]


def test_a_holiday_stops_no_live_clock(wait):
    party = Party(clock=TimeControl.fischer(60, 0)).play("Sa1 Sb2")
    holidays.begin(party.people[1], 10)
    wait(60)
    assert party.table.winners == [2]


def test_a_friend_on_holiday_cannot_be_claimed_against(wait):
    party = Party().play("Sa1 Sb2")
    holidays.begin(party.people[1], 10)
    wait(timedelta(days=10))
    wait(timedelta(days=6))
    with pytest.raises(Conflict):
        endings.claim(party.id, party[2])
    wait(timedelta(days=1))
    endings.claim(party.id, party[2])


def test_coming_back_early_starts_the_clock_and_saves_the_days_not_begun(wait):
    party = Party(clock=TimeControl.days(2)).play("Sa1 Sb2")
    ann = party.people[1]
    for _press in range(2):
        holidays.begin(ann, 20)
    wait(timedelta(days=2, hours=1))
    holidays.end(ann)
    assert (party.table.clock.running, holiday_days_left(ann)) == ((1,), 27)
    with pytest.raises(Invalid, match="27 days"):
        holidays.begin(ann, 28)
    wait(timedelta(days=365))
    assert holiday_days_left(ann) == 30


def test_a_slow_first_move_waits_for_a_holiday_and_is_warned_of(wait):
    ann, bob = new_guest("Ann"), new_guest("Bob")
    holidays.begin(ann, 10)
    plan = opening.Plan(games.Position.start(games.game("ambush")), clock=TimeControl.days(2))
    table_id = opening.assign_table(ann.pk, plan, [ann, bob], 2 * DAY // 1000).id
    for days in (2, 8, 1.9):
        wait(timedelta(days))
    assert find_table(table_id).log.last().kind == "reminded"
    wait(timedelta(0.1))
    assert find_table(table_id).ending == "forfeit"
