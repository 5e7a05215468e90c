"""No page's socket gives a fixed step away, as it happens or to someone who comes later."""

import pytest
from channels.db import database_sync_to_async as in_database

from icehouse.live.feeds import Change
from icehouse.live.page import PageFeed
from icehouse.tables.selectors import read_log
from icehouse.tables.visibility import Viewer
from tests.secrecy.twins import (
    OWNER,
    STEPS,
    anonymous,
    differences,
    fixed,
    handed_over,
    lay,
    stories,
)
from tests.support.tabs import tabs

pytestmark = pytest.mark.usefixtures("one_instant")


def feeds(story, step):
    """What those who were connected hear of a story, and then those who come after it."""
    party = lay()
    before = party.table
    viewers = {seat: PageFeed(Viewer(seat), "en") for seat in (1, 3, None)}
    for feed in viewers.values():
        feed.snapshot(before, 0)
    seats, table = story(party, step), party.table
    log = read_log(table, after=before.log_length)
    heard = [feed.update(Change(before, table, log, 0)) for feed in viewers.values()]
    heard += [PageFeed(Viewer(seat), "en").snapshot(table, 0) for seat in seats]
    return [anonymous(party, message) for message in heard]


@pytest.mark.django_db
@stories
def test_twins_feeds_say_the_same(story):
    one, other = (feeds(story, step) for step in STEPS)
    assert differences(one, other) == []


async def conversation(story, step, seat):
    """The order that a real socket is shown, and its answers to a guess at each step."""
    party = await in_database(lay)()
    turn = await in_database(lambda: party.table.turn)()
    await in_database(story)(party, step)
    client = await in_database(party.client)(seat)
    async with tabs() as open_tab:
        socket = await open_tab(client, party.id)
        while "whole" not in (greeting := await socket.receive_json_from(20)):
            pass
        answers = []
        for guess in STEPS:
            await socket.send_json_to({"id": guess, "turn": turn, "move": guess})
            while "answer" not in (answer := await socket.receive_json_from(20)):
                pass
            answers.append(answer)
    return greeting["state"]["order"], answers


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("story", "seat", "may_know"),
    [(fixed, OWNER, True), (fixed, 3, False), (handed_over, OWNER, False)],
    ids=["its owner", "a rival", "whoever is handed the seat"],
)
async def test_a_socket_tells_a_step_only_to_the_person_who_fixed_it(story, seat, may_know):
    one, other = [await conversation(story, step, seat) for step in STEPS]
    assert [mine != theirs for mine, theirs in zip(one, other, strict=True)] == [may_know] * 2
