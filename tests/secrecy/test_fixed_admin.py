"""An admin, who may be playing, learns a fixed step no sooner than anyone else."""

import re

import pytest

from icehouse.staff.verification import verify
from icehouse.tables.models import Offer
from icehouse.tables.services import offers
from tests.secrecy.twins import STEPS, anonymous, differences, fixed, lay, stories
from tests.staff.admins import LIST, download, page, plain, promote

# Downloads close their connection between batches, which a test's own transaction cannot survive.
pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("one_instant")]


def everything_seen(party):
    admin = promote(party, 1)
    seen = [admin.get(LIST, {"q": party.id}).text, page(admin, party)]
    seen += [page(admin, party, entry=entry.number, seat=2) for entry in party.log[-9:]]
    seen += [admin.post(f"{LIST}{party.id}/verify/", follow=True).text]
    seen += [download(admin, action, party.id) for action in ("export_csv", "export_records")]
    return [
        re.sub(r"guest-\w+|(rename|block|person)[/=]\d+", "", anonymous(party, t)) for t in seen
    ]


@stories
def test_twins_look_the_same(story):
    one, other = lay(), lay()
    story(one, STEPS[0])
    story(other, STEPS[1])
    assert differences(everything_seen(one), everything_seen(other)) == []
    assert verify(one.id) == []


@pytest.mark.parametrize(
    "rest", ["2:We5 3:pass 1:pass", "2:leave 3:pass 1:pass", "2:pass 3:pass 1:leave", "draw"]
)
def test_the_step_is_in_the_log_once_it_is_shown_and_the_table_verifies(rest):
    fixed(party := lay(), "h6")
    admin = promote(party, 1)
    assert "h6,Cd5" not in plain(page(admin, party))
    if rest == "draw":
        for seat in (1, 2, 3):
            offers.make(party.id, party[seat], Offer.DRAW)
    else:
        party.play(rest)
    assert "h6,Cd5" in plain(page(admin, party))
    assert "2:h6" in download(admin, "export_records", party.id)
    assert verify(party.id) == []
