from contextlib import suppress
from datetime import timedelta

import pytest

from icehouse.lib.refusals import Conflict, Invalid
from icehouse.tables import deadlines, policy
from icehouse.tables.clock import DAY, MOST_LAG, TimeControl
from icehouse.tables.models import Offer, Status
from icehouse.tables.selectors import uptime
from icehouse.tables.services import chat, endings, moves, offers, presence, timers
from tests.support.tables import Party, attend

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("wait")]
MINUTE = TimeControl.fischer(60, 2)
CORNERS = {"start": "corners"}


def seconds_left(party):
    return [left / 1000 for left in party.table.clock.read(uptime().now)]


@pytest.mark.parametrize("times", [(9, 0), (10**6, 0), (60, -1), (float("nan"), 0)])
def test_a_clock_has_stated_bounds(times):
    with pytest.raises(Invalid):
        TimeControl.fischer(*times)


def test_no_time_runs_until_every_seat_has_moved(wait):
    party = Party(clock=MINUTE)
    wait(3600)
    party.play("Sa1")
    wait(3600)
    party.play("Sb2")
    wait(10)
    assert seconds_left(party) == [50, 60]
    party.play("Sc3")
    assert seconds_left(party) == [52, 60]


def test_anyone_may_abort_until_then():
    party = Party().play("Sa1")
    endings.abort(party.id, party[1])
    assert (party.table.status, party.table.winners) == (Status.ABORTED, [])
    party = Party().play("Sa1 Sb2")
    with pytest.raises(Conflict):
        endings.abort(party.id, party[1])


def test_the_worker_flags_a_player_with_no_browser_connected(wait):
    party = Party(clock=MINUTE).play("Sa1 Sb2")
    wait(59)
    assert party.table.status == Status.PLAYING
    wait(1)
    assert (party.table.ending, party.table.winners) == ("timeout", [2])


def test_a_late_move_is_refused_and_the_flag_stands(wait):
    party = Party(clock=MINUTE).play("Sa1 Sb2")
    wait(61, worker=False)
    with pytest.raises(Conflict, match="over"):
        party.play("Sc3")
    assert party.table.winners == [2]


def test_days_per_move_start_afresh_each_move(wait):
    party = Party(clock=TimeControl.days(2)).play("Sa1 Sb2")
    wait(100_000)
    party.play("Sc3")
    assert party.table.clock.left == (2 * DAY, 2 * DAY)


def test_a_clock_runs_only_while_its_order_is_awaited_and_gains_once_a_turn(wait):
    party = Party("antshouse", clock=MINUTE).play("Ad1 Ad8")
    wait(5)
    party.play("1:d2")
    wait(5)
    assert seconds_left(party) == [55, 50]
    moves.unseal(party.id, party[1], party.table.turn)
    wait(5)
    party.play("1:e2 2:d7")
    assert seconds_left(party) == [52, 47]


def test_two_of_four_run_out_in_one_round_and_the_others_play_on(wait):
    party = Party("antshouse", 4, CORNERS, clock=MINUTE).play("1:b2 2:g7 3:b7 4:g2 1:c3 3:c6")
    wait(62)
    table = party.table
    assert (table.status, table.waiting) == (Status.PLAYING, (1, 3))
    assert table.position.as_json()["board"] == {"c3": "1A", "c6": "3A"}


def test_when_everyone_runs_out_together_it_is_a_draw(wait):
    party = Party("antshouse", clock=MINUTE).play("Ad1 Ad8")
    wait(60)
    assert (party.table.status, party.table.winners) == (Status.OVER, [])


def test_whoever_ran_out_first_loses_however_late_the_worker_looks(wait):
    party = Party("antshouse", clock=MINUTE).play("Ad1 Ad8 1:d2")
    wait(5)
    party.play("2:d7")
    wait(600)
    assert party.table.winners == [1]


def test_nobody_loses_by_an_outage(wait):
    presence.beat("web")
    party = Party(clock=MINUTE).play("Sa1 Sb2")
    wait(1)
    presence.beat("web")
    wait(3600)  # The worker lives on, but no web process does.
    assert seconds_left(party) == [59, 60]
    presence.beat("restarted")
    party.play("Sc3")
    assert seconds_left(party) == [61, 60]
    for _ in range(61):
        presence.beat("restarted")
        wait(1)
    assert party.table.winners == [1]


def test_the_worker_flags_nobody_in_the_first_moments_of_an_outage(wait):
    party = Party(clock=MINUTE).play("Sa1 Sb2")
    wait(59)
    presence.beat("web")
    wait(1.5)
    assert party.table.status == Status.PLAYING


@pytest.mark.parametrize(
    ("open_to_anyone", "gone"), [(True, timedelta(minutes=15)), (False, timedelta(days=7))]
)
def test_the_game_can_be_claimed_from_someone_long_gone(wait, open_to_anyone, gone):
    party = Party(open_to_anyone=open_to_anyone).play("Sa1 Sb2")
    wait(gone - timedelta(seconds=1))
    with pytest.raises(Conflict):
        endings.claim(party.id, party[2])
    revision = party.table.revision
    wait(1)
    assert party.table.revision == revision + 1, "pages are told, so that they offer the claim"
    with pytest.raises(Conflict):
        endings.claim(party.id, party[1])
    endings.claim(party.id, party[2])
    assert (party.table.ending, party.table.winners) == ("claimed", [2])


def test_nobody_claims_from_a_player_who_is_here_or_has_a_clock(wait):
    here, clocked = Party().play("Sa1 Sb2"), Party(clock=TimeControl.days(30)).play("Sa1 Sb2")
    attend("web", here.id, [here[1]])
    wait(timedelta(days=8))
    for party in (here, clocked):
        with pytest.raises(Conflict):
            endings.claim(party.id, party[2])


def test_idle_tables_expire_and_keep_their_logs(wait):
    unanswered, abandoned, finished = Party(present=1), Party().play("Sa1"), Party().play("1:leave")
    length = len(finished.log)
    wait(deadlines.INVITE_LIFETIME)
    assert (unanswered.table.ending, abandoned.table.status) == ("expired", Status.PLAYING)
    wait(deadlines.ABANDONED_AFTER)
    assert (abandoned.table.status, abandoned.table.ending) == (Status.ABORTED, "expired")
    assert (finished.table.status, len(finished.log)) == (Status.OVER, length)


def test_a_bots_turn_is_claimed_once_and_again_if_its_worker_dies(wait):
    party = Party(bots={2: "easy"}).play("Sa1")
    assert [turn.seat for turn in timers.wake(party.id)] == [2]
    assert timers.wake(party.id) == []
    chat.speak(party.id, party.people[1], "take your time")
    assert timers.wake(party.id) == []
    wait(timers.BOT_LEASE, worker=False)
    assert [turn.seat for turn in timers.wake(party.id)] == [2]


def take_back(party, seat):
    for each in (seat, 3 - seat):
        offers.make(party.id, party[each], Offer.TAKEBACK)


def test_a_takeback_returns_no_time_and_takes_the_increments_back(wait):
    party = Party(clock=MINUTE).play("Sa1 Sb2")
    wait(10)
    party.play("Sf3 Sd4")
    assert seconds_left(party) == [52, 62]
    take_back(party, 1)
    assert seconds_left(party) == [50, 60]


@pytest.mark.parametrize("seat", [1, 2])
def test_a_takeback_of_a_first_move_stops_the_clocks(wait, seat):
    party = Party(clock=MINUTE).play("Sa1 Sb2")
    wait(10)
    take_back(party, seat)
    wait(3600)
    assert (party.table.status, seconds_left(party)) == (Status.PLAYING, [60, 60])
    assert policy.may_abort(party.table, 1)


def test_after_a_takeback_each_slow_move_has_its_full_time(wait):
    party = Party(clock=TimeControl.days(2)).play("Sa1 Sb2 Sf3")
    wait(100_000)
    take_back(party, 1)
    assert party.table.clock.left == (2 * DAY, 2 * DAY)


@pytest.mark.parametrize(
    ("thought", "left"),
    [
        (9800, 52.2),
        (0, 52 + MOST_LAG / 1000),
        (10**30, 52),
        (-(10**30), 52 + MOST_LAG / 1000),
        (None, 52),
    ],
)
def test_lag_is_given_back_within_a_bound(wait, thought, left):
    party = Party(clock=MINUTE).play("Sa1 Sb2")
    wait(10)
    moves.play(party.id, party[1], 2, "Sf3", thought=thought)
    assert seconds_left(party)[0] == left


@pytest.mark.parametrize(("thought", "winners"), [(59_900, []), (60_100, [2]), (None, [2])])
def test_the_flag_waits_for_a_move_that_was_made_in_time(wait, thought, winners):
    party = Party(clock=MINUTE).play("Sa1 Sb2")
    attend("web", party.id, [party[1]])
    wait(60.25)
    assert party.table.status == Status.PLAYING
    with suppress(Conflict):
        moves.play(party.id, party[1], 2, "Sf3", thought=thought)
    assert party.table.winners == winners


def test_the_flag_waits_no_longer_than_the_bound(wait):
    party = Party(clock=MINUTE).play("Sa1 Sb2")
    attend("web", party.id, [party[1]])
    wait(60 + MOST_LAG / 1000)
    assert party.table.winners == [2]


def test_clocks_and_bots_go_on_when_the_systems_clock_is_set_back(
    wait, django_capture_on_commit_callbacks
):
    presence.beat("web")
    party, against_bot = Party(clock=MINUTE).play("Sa1 Sb2"), Party(bots={2: "easy"}).play("Sa1")
    wait(-3600, worker=False)
    assert seconds_left(party) == [60, 60]
    with django_capture_on_commit_callbacks(execute=True):
        presence.beat("web")
    assert [turn.seat for turn in timers.wake(against_bot.id)] == [2]
    for _ in range(61):
        assert party.table.status == Status.PLAYING
        presence.beat("web")
        wait(1)
    assert party.table.winners == [2]
