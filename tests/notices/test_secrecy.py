"""No notice gives a fixed step away: by push, by mail or on a visitor's own socket."""

import re

import pytest
from django.test import Client

from icehouse.tables.clock import TimeControl
from tests.secrecy import twins
from tests.secrecy.twins import STEPS, anonymous, differences, lay
from tests.support.tabs import draw

# A notice's number, and the signed part of a link.
_UNIQUE = r'"id": \d+|(?:/unsubscribe/|token=)\S+'


@pytest.mark.parametrize("story", [twins.weapons_down, twins.owner_leaves, twins.another_leaves])
def test_twins_players_are_told_the_same(story, work, service, subscribe, smtp):
    def told(step):
        party = lay(TimeControl.days(3))
        for seat in 1, 3:
            client = subscribe(party.client(seat))
            client.post("/account/notices", {"email": f"{step}-{seat}@example.org"})
            work()
            Client().post(smtp.last_link())
            work()  # What waits already is mailed now, and not beside the next confirmation.
        work(4000)
        service.received.clear()
        smtp.received.clear()
        story(party, step)
        work(4000)
        pushes = sorted(
            f"{each['title']} {each['body']} {each['url']}" for each in service.received
        )
        mails = sorted(f"{each['Subject']} {each.get_content()}" for each in smtp.received)
        assert pushes
        assert mails
        texts = [*pushes, *mails, *(str(draw("header:", party[seat])) for seat in (1, 3))]
        return [re.sub(_UNIQUE, "", anonymous(party, text)) for text in texts]

    assert differences(*map(told, STEPS)) == []
