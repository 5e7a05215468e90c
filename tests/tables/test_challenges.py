import pytest

from icehouse.lib.refusals import Conflict, Forbidden, Invalid
from icehouse.people.guests import new_guest
from icehouse.tables import deadlines
from icehouse.tables.models import Reservation, Status
from icehouse.tables.services import names, seating
from tests.support.tables import Party

pytestmark = pytest.mark.django_db


@pytest.fixture
def bob():
    return new_guest("Bob")


def challenge(*people, game="ambush"):
    return Party(game, len(people) + 1, present=1, challenged=people)


def test_a_kept_seat_goes_to_its_person_and_nobody_else_even_with_the_invite(bob):
    party = challenge(bob)
    with pytest.raises(Forbidden, match="kept"):
        seating.join(party.id, new_guest("Eve"), party.table.invite)
    with pytest.raises(Invalid):
        seating.add_bot(party.id, party[1], 2, "easy")
    assert seating.join(party.id, bob, "").status == Status.PLAYING
    assert not Reservation.objects.exists()


def test_the_table_closes_when_the_last_person_has_declined(bob):
    cleo = new_guest("Cleo")
    party = challenge(bob, cleo, game="antshouse")
    seating.stand_up(party.id, bob.pk)
    assert list(party.table.reserved) == [3]
    seating.join(party.id, cleo, "")
    seating.stand_up(party.id, cleo.pk)
    assert (party.table.status, party.table.ending) == (Status.ABORTED, "declined")


def test_an_unanswered_challenge_expires(bob, wait):
    party = challenge(bob)
    wait(deadlines.CHALLENGE_LIFETIME)
    assert (party.table.ending, Reservation.objects.count()) == ("expired", 0)
    with pytest.raises(Conflict, match="closed"):
        seating.join(party.id, bob, "")


def test_a_challenge_names_each_person_once_and_no_more_than_fit(bob):
    with pytest.raises(Invalid, match="once"):
        challenge(bob, bob, game="antshouse")
    with pytest.raises(Invalid, match="too few seats"):
        Party(present=1, challenged=[bob, new_guest("Cleo")])


def test_a_challenge_follows_a_guest_into_an_account_and_ends_with_an_identity(bob):
    party, heir = challenge(bob), new_guest("Robert")
    names.carry_over(bob, heir)
    assert party.table.reserved[2].person == heir
    names.withdraw(heir)
    assert party.table.ending == "declined"
