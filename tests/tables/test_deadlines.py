"""Every deadline that can cost a player something stops when their clock would, and resumes."""

from datetime import timedelta

import pytest
from django.utils import timezone

import games
from icehouse.people.guests import new_guest
from icehouse.tables import deadlines
from icehouse.tables.clock import DAY, TimeControl
from icehouse.tables.models import Pulse, Status
from icehouse.tables.services import holidays, moves, opening, presence
from tests.support.tables import Party, attend

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("wait")]
SECOND, MINUTE, ONE_DAY = timedelta(seconds=1), timedelta(minutes=1), timedelta(days=1)


@pytest.fixture
def serve(wait):
    """Lets time pass with the site up, as though it had beaten all the while."""
    presence.beat("web")

    def serve(time):
        wait(time, worker=False)
        Pulse.objects.update(at=timezone.now())
        wait(0)

    return serve


@pytest.fixture(params=[timedelta(days=400), timedelta(hours=-1)], ids=["outage", "set back"])
def upset(request, wait, django_capture_on_commit_callbacks):
    """The site is down for long, with its worker alive, or the system's clock is set back."""

    def upset():
        wait(request.param)
        with django_capture_on_commit_callbacks(execute=True):
            presence.beat("web")
        wait(0)

    return upset


def claim(party):
    return party.client(2).post(f"/t/{party.id}", {"action": "claim"}).status_code


def offers_claim(party):
    return "Claim the game" in party.client(2).get(f"/t/{party.id}").text


def challenge(**plan):
    bob = new_guest("Bob")
    party = Party(present=1, challenged=[bob], **plan)
    party.people[2] = bob
    return party


def assigned(seconds, game="ambush", options=None, clock=None):
    party = Party(game, options=options)
    plan = opening.Plan(games.Position.start(games.game(game), **options or {}), clock=clock)
    party.id = opening.assign_table(party[1], plan, [*party.people.values()], seconds).id
    return party


def test_a_claim_waits_for_exactly_what_was_left(serve, upset):
    party = Party(open_to_anyone=True, rated=True).play("Sa1 Sb2")
    serve(10 * MINUTE)
    upset()
    serve(5 * MINUTE - SECOND)
    assert (offers_claim(party), claim(party)) == (False, 409)
    serve(SECOND)
    assert (offers_claim(party), claim(party)) == (True, 302)
    assert party.table.winners == [2]


def test_whoever_comes_back_has_all_their_time_again(serve):
    party = Party(open_to_anyone=True).play("Sa1 Sb2")
    serve(20 * MINUTE)
    attend("web", party.id, [party[1]])
    assert claim(party) == 409
    attend("web", party.id)
    serve(15 * MINUTE - SECOND)
    assert claim(party) == 409
    serve(SECOND)
    assert claim(party) == 302


def test_each_absent_player_has_a_time_of_their_own(serve):
    party = Party("antshouse", 3, {"start": "corners"}, open_to_anyone=True)
    party.play("1:b2 2:g7 3:b7 2:f6")
    attend("web", party.id, [party[3]])
    serve(10 * MINUTE)
    attend("web", party.id)
    serve(5 * MINUTE)
    assert claim(party) == 302
    assert party.table.position.remaining == (2, 3)


@pytest.mark.parametrize(
    ("lay", "lifetime"),
    [
        (challenge, deadlines.CHALLENGE_LIFETIME),
        (lambda: Party(present=1), deadlines.INVITE_LIFETIME),
        (lambda: Party().play("Sa1"), deadlines.ABANDONED_AFTER),
        (lambda: assigned(7200), timedelta(hours=2)),
    ],
    ids=["challenge", "invite", "idle game", "first move"],
)
def test_a_table_is_called_off_after_exactly_what_was_left(serve, upset, lay, lifetime):
    party = lay()
    serve(lifetime - MINUTE)
    upset()
    serve(MINUTE - SECOND)
    assert not party.table.has_ended
    serve(SECOND)
    assert party.table.status == Status.ABORTED


def take_holiday(party, seat, serve):
    party.client(seat).post("/account/holiday", {"days": 10})
    assert party.people[seat].holidays.exists()
    serve(10 * ONE_DAY)


def test_a_holiday_stops_the_time_until_a_claim(serve):
    party = Party().play("Sa1 Sb2")
    serve(5 * ONE_DAY)
    take_holiday(party, 1, serve)
    serve(2 * ONE_DAY - SECOND)
    assert claim(party) == 409
    serve(SECOND)
    assert claim(party) == 302


def test_a_holiday_that_ends_before_a_first_move_is_due_still_stops_its_time(serve):
    party = assigned(14 * DAY // 1000, clock=TimeControl.days(14))
    serve(ONE_DAY)
    take_holiday(party, 1, serve)
    serve(13 * ONE_DAY - SECOND)
    assert not party.table.has_ended
    serve(SECOND)
    assert (party.table.ending, party.table.winners) == ("forfeit", [2])


def test_one_players_holiday_gives_the_other_no_time(serve):
    party = assigned(2 * DAY // 1000, "antshouse", {"start": "corners"}, TimeControl.days(2))
    holidays.begin(party.people[1], 10)
    serve(2 * ONE_DAY)
    assert (party.table.ending, party.table.winners) == ("forfeit", [1])


def test_a_challenge_to_a_slow_game_waits_for_a_holiday_and_says_so(serve):
    party = challenge(clock=TimeControl.days(2))
    serve(ONE_DAY)
    holidays.begin(party.people[2], 10)
    assert "On holiday" in party.client(1).get(f"/t/{party.id}").text
    serve(10 * ONE_DAY)
    serve(2 * ONE_DAY - SECOND)
    assert not party.table.has_ended
    serve(SECOND)
    assert party.table.ending == "expired"


def test_a_challenge_to_a_live_game_does_not(serve):
    party = challenge(clock=TimeControl.fischer(600, 5))
    holidays.begin(party.people[2], 10)
    serve(3 * ONE_DAY)
    assert party.table.ending == "expired"


def test_taking_a_first_order_back_gains_no_time(serve):
    party = assigned(30, "antshouse", {"start": "corners"})
    party.client(2).get(f"/t/{party.id}")
    serve(20 * SECOND)
    party.play("1:b2")
    moves.unseal(party.id, party[1], 0)
    party.play("2:g7")
    serve(10 * SECOND)
    assert (party.table.ending, party.table.winners) == ("forfeit", [2])
