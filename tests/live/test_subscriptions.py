from dataclasses import dataclass
from types import SimpleNamespace

import pytest
from channels.db import database_sync_to_async as db
from django.db import DataError, OperationalError

from icehouse.lib.refusals import Missing
from icehouse.lib.topics import announce, person_topic
from icehouse.live import subscriptions as module
from icehouse.live.panels import Drawing, Panel
from icehouse.live.subscriptions import subscriptions
from icehouse.routing import PANELS
from tests.support.tables import Party
from tests.support.tabs import PATIENCE, tabs

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
async def club(monkeypatch):
    party = await db(Party)()
    club = SimpleNamespace(party=party, members={party[1], party[2]}, drawings=[], tabs=[])
    club.news, club.topics, club.meanwhile = "first", ["club"], []

    @dataclass(frozen=True)
    class Club(Panel):
        @classmethod
        def find(cls, key, reader):
            if reader.person_id not in club.members:
                raise Missing("No such club.")
            return cls(key)

        def draw(self):
            drawing = Drawing({"name": "Club", "news": club.news}, club.topics)
            club.drawings.append(club.news)
            if club.meanwhile:
                club.meanwhile.pop()()
            return drawing

    monkeypatch.setitem(PANELS, "test", Club)
    async with tabs() as open_tab:
        for seat in (1, 2):
            club.tabs.append(tab := await open_tab(await db(party.client)(seat)))
            assert await heard(await tab.follow("test")) == {"name": "Club", "news": "first"}
        yield club
    assert not subscriptions._by_topic


async def heard(tab):
    return await tab.next_with("panels", "test")


async def test_what_changed_is_drawn_once_for_equal_panels(club):
    club.news = "second"
    await db(announce)("club")
    assert [await heard(tab) for tab in club.tabs] == [{"news": "second"}] * 2
    assert club.drawings.count("second") == 1


async def test_someone_who_may_no_longer_follow_is_refused_before_the_news(club):
    club.members, club.news = {club.party[1]}, "private"
    await db(announce)("club", person_topic(club.party[2]))
    assert await heard(club.tabs[0]) == {"news": "private"}
    assert await heard(club.tabs[1]) == {"error": "No such club.", "code": 404}
    club.news = "later"
    await db(announce)("club")
    await heard(club.tabs[0])
    await club.tabs[1].send_to("ping")
    assert await club.tabs[1].receive_from(PATIENCE) == "pong"


async def test_someone_who_has_signed_out_is_dismissed_before_the_news(club):
    await db(club.tabs[1].client.logout)()
    club.news = "private"
    await db(announce)("club")
    assert (await club.tabs[1].receive_output(PATIENCE))["code"] == 4401


async def test_everything_is_drawn_again_when_announcements_may_have_been_lost(club):
    club.news = "missed"
    subscriptions.announce(None)
    assert await heard(club.tabs[0]) == {"news": "missed"}


async def test_a_new_topic_that_is_announced_during_its_first_drawing_is_not_missed(club):
    def change():
        club.news = "third"
        announce("newcomer")

    club.news, club.topics, club.meanwhile = "second", ["club", "newcomer"], [change]
    await db(announce)("club")
    assert [(await heard(club.tabs[0]))["news"] for _ in range(2)] == ["second", "third"]


async def test_a_drawing_is_tried_again_once_the_database_is_back(club, monkeypatch):
    def fail():
        raise OperationalError

    monkeypatch.setattr(module, "_RETRY_SECONDS", 0)
    club.news, club.meanwhile = "second", [fail]
    await db(announce)("club")
    assert [await heard(tab) for tab in club.tabs] == [{"news": "second"}] * 2


async def test_a_page_is_drawn_again_in_time_though_nothing_is_announced(club, monkeypatch):
    club.members, club.news = {club.party[1]}, "unannounced"
    monkeypatch.setattr(module, "RECHECK_SECONDS", 0)
    assert await heard(club.tabs[0]) == {"news": "unannounced"}
    assert (await heard(club.tabs[1]))["code"] == 404


async def test_a_panel_that_fails_holds_up_no_other_and_is_tried_again(club):
    def fail():
        raise DataError

    club.news, club.meanwhile = "second", [fail]
    await db(announce)("club")
    first = [await heard(tab) for tab in club.tabs]
    assert sorted(each.get("code", 200) for each in first) == [200, 503]
    await db(announce)("club")
    assert await heard(club.tabs["code" in first[1]]) == {"news": "second"}


async def test_a_socket_cannot_keep_asking_for_its_panels(club, rate_limits):
    answers = await club.tabs[0].answers(*[{"follow": ["test"]}] * 31)
    assert [answer["code"] for answer in answers] == [429]


@pytest.mark.parametrize(
    "names",
    [None, "test", [1], [["test"]], ["nothing"], ["test:\0"], ["test:a", "test:b"]],
    ids=lambda names: str(names)[:12],
)
async def test_a_bad_list_of_panels_is_refused_and_the_last_one_stands(club, names):
    (answer,) = await club.tabs[0].answers({"follow": names})
    assert answer["code"] == 422
    club.news = "second"
    await db(announce)("club")
    assert await heard(club.tabs[0]) == {"news": "second"}


@pytest.mark.parametrize("key", ["", "x", "a" * 12, "9" * 1000, ",,,", "a,b,-1"], ids=len)
async def test_no_key_makes_a_panel_fail(new_tab, key):
    tab = await new_tab(await db(lambda: Party().client(1))())
    news = await (await tab.follow(*(f"{kind}:{key}" for kind in PANELS))).next_with("panels")
    assert {each.get("code") for each in news.values()} == {None, 403, 404}
