import json

import pytest
from channels.db import database_sync_to_async as db
from channels.testing import WebsocketCommunicator

from icehouse.lib.refusals import Missing
from icehouse.lib.topics import announce, person_topic
from icehouse.live.hub import hub
from icehouse.live.relay import relay
from icehouse.live.topics import TopicSocket, followers

pytestmark = pytest.mark.django_db(transaction=True)
PATIENCE = 20


@pytest.fixture
async def club():
    class Club(TopicSocket):
        members, news, drawings, tabs = {1, 2}, "first", [], []

        async def identify(self):
            self.person_id = int(self.scope["query_string"])

        def standing(self):
            if self.person_id not in self.members:
                raise Missing("No such club.")
            return "member"

        def topics(self):
            return ["club"]

        def render(self):
            self.drawings.append(self.news)
            return self.news

    for person in (1, 2):
        Club.tabs.append(tab := WebsocketCommunicator(Club.as_asgi(), f"/?{person}"))
        await tab.connect(PATIENCE)
        assert await tab.receive_from(PATIENCE) == "first"
    yield Club
    for tab in Club.tabs:
        await tab.disconnect(timeout=PATIENCE)
    assert not followers.of("club")
    hub.stop()
    await db(lambda: None)()


async def test_news_is_drawn_once_for_all_who_stand_alike(club):
    club.news = "second"
    await db(announce)("club")
    assert [await tab.receive_from(PATIENCE) for tab in club.tabs] == ["second", "second"]
    assert club.drawings.count("second") == 1


async def test_someone_who_may_no_longer_follow_is_turned_away_before_the_news(club):
    club.members, club.news = {1}, "private"
    await db(announce)("club", person_topic(2))
    assert await club.tabs[0].receive_from(PATIENCE) == "private"
    assert json.loads(await club.tabs[1].receive_from(PATIENCE))["code"] == 404
    assert (await club.tabs[1].receive_output(PATIENCE))["code"] == 4404


async def test_everything_is_drawn_again_when_announcements_may_have_been_lost(club):
    club.news = "missed"
    relay.on_topics(None)
    assert await club.tabs[0].receive_from(PATIENCE) == "missed"
