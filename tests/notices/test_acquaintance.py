"""Who knows whom through a club."""

import pytest

from icehouse.clubs.models import Club, Member
from icehouse.notices.acquaintance import are_acquainted
from icehouse.people.guests import new_guest

pytestmark = pytest.mark.django_db


def club_of(*people, removed=(), **fields):
    club = Club.objects.create(name="Club", **fields)
    for person in (*people, *removed):
        Member.objects.create(
            club=club, person=person, removed_under=0 if person in removed else None
        )


def test_only_present_members_of_one_open_club_know_each_other():
    ann, mate, removed, closed, elsewhere, alone = (new_guest(name) for name in "ABCDEF")
    club_of(ann, mate, removed=[removed])
    club_of(ann, closed, is_closed=True)
    club_of(elsewhere, removed, closed)
    others = [mate, removed, closed, elsewhere, alone]
    assert [each for each in others if are_acquainted(ann.pk, each.pk)] == [mate]
    assert [each for each in others if are_acquainted(each.pk, ann.pk)] == [mate]
