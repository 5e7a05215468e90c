"""No download tells of a fixed step: not an admin's of its owner's data, nor another player's."""

import re

import pytest

from tests.secrecy.twins import OWNER, STEPS, anonymous, differences, lay, stories
from tests.staff.admins import promote
from tests.support.downloads import admins_copy, own_copy

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("one_instant")]


def everything_downloaded(story, step):
    party = lay()
    owner = party.people[OWNER]
    blind = story(party, step)
    admin = promote(party, 1)
    copies = [own_copy(party.client(seat)) for seat in blind if seat]
    copies += [admins_copy(admin, person) for person in (owner, *party.people.values())]
    return [re.sub(r"guest-\w+", "", anonymous(party, copy.text)) for copy in copies]


@stories
def test_twins_download_the_same(story):
    assert differences(*(everything_downloaded(story, step) for step in STEPS)) == []
