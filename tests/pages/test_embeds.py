"""The board that other sites may frame, its socket, and oEmbed."""

import pytest
from channels.db import database_sync_to_async as db

from icehouse.live.hub import hub
from tests.pages.sharing import SITE, take_back
from tests.support.tables import Party
from tests.support.tabs import tabs

pytestmark = pytest.mark.django_db


def test_only_an_embed_may_be_framed(client):
    table = Party().play("Sa1").id
    for address in (f"/embed/{table}", "/embed/nonsense"):
        answer = client.get(address)
        assert "X-Frame-Options" not in answer
        assert "frame-ancestors" not in answer["Content-Security-Policy"]
        assert "default-src 'self'" in answer["Content-Security-Policy"]
        assert "<form" not in answer.text
    for address in ("/", f"/t/{table}", f"/replay/{table}/1", f"/embed/{table}/more", "/oembed"):
        answer = client.get(address)
        assert answer["X-Frame-Options"] == "DENY"
        assert "frame-ancestors 'none'" in answer["Content-Security-Policy"]


@pytest.mark.parametrize("address", ["/embed/ID", "/embed/ID?ply=x", "/embed/ID/more", "/oembed"])
def test_it_sets_and_reads_no_cookie(client, settings, address):
    party = Party("antshouse").play("1:Ac1 2:Af8 1:d2,Ce6")
    player, address = party.client(1), address.replace("ID", party.id)
    player.cookies[settings.LANGUAGE_COOKIE_NAME] = "fr"
    mine, theirs = player.get(address), client.get(address)
    assert not mine.cookies
    assert not theirs.cookies
    assert '<html lang="fr">' not in mine.text
    assert party.people[1].public_id not in mine.text


def test_its_language_is_the_addresss_or_else_the_browsers(client):
    address = f"/embed/{Party().id}"
    assert "Coup suivant" in client.get(address, headers={"Accept-Language": "fr"}).text
    polish = client.get(f"{address}?language=pl", headers={"Accept-Language": "fr"})
    assert polish["Content-Language"] == "pl"
    assert "Coup suivant" not in polish.text
    assert "Next move" in client.get(f"{address}?language=xx").text


def test_a_move_that_is_not_there_gives_the_latest(client):
    party = Party().play("Sa1 Sb2")
    assert ">2/2<" in client.get(f"/embed/{party.id}?ply=9").text
    assert ">0/2<" in client.get(f"/embed/{party.id}?ply=0").text


@pytest.mark.django_db(transaction=True)
async def test_its_socket_follows_the_game_as_nobody(client):
    party = await db(Party)()
    player, name = await db(party.client)(1), f"embed:{party.id},90"
    async with tabs() as open_tab:
        tab = await open_tab(player, party.id, origin="null", path="/live/embed")
        [refused] = await tab.answers({"id": "a", "turn": 0, "move": "Sa1"})
        assert refused["code"] == 403
        shown = await (await tab.follow(name)).next_with("panels", name)
        assert hub.held(party.id) is None  # It has no room, and so nobody is present.
        for change in (lambda: party.play("Sa1"), lambda: take_back(party)):
            await db(change)()
            shown |= await tab.next_with("panels", name)
            fresh = await db(client.get)(
                f"/embed/{party.id}?facing=90", headers={"Accept": "application/json"}
            )
            assert shown == fresh.json()
        [refused] = await tab.answers({"follow": ["header:"]})
        assert refused["code"] == 422


@pytest.mark.parametrize(
    ("page", "query"),
    [
        ("/t/ID", ""),
        ("/replay/ID/", ""),
        ("/replay/ID/2", ""),
        ("/replay/ID/0?facing=90#board", "?ply=0&amp;facing=90"),
        ("/embed/ID?ply=1", "?ply=1"),
    ],
)
def test_oembed_describes_a_game(client, page, query):
    table = Party().play("Sa1 Sb2").id
    found = client.get("/oembed", {"url": SITE + page.replace("ID", table)}).json()
    assert (found["version"], found["type"], found["width"]) == ("1.0", "rich", 420)
    assert found["html"].startswith(f'<iframe src="{SITE}/embed/{table}{query}" ')
    assert found["thumbnail_url"].startswith(f"{SITE}/replay/{table}/")


def test_oembed_keeps_within_the_size_asked_for(client):
    asked = {"url": f"{SITE}/t/{Party().id}", "maxwidth": 300, "maxheight": 250}
    found = client.get("/oembed", asked).json()
    assert (found["width"], found["height"]) == (300, 250)
    assert 'width="300" height="250"' in found["html"]
    assert "thumbnail_url" not in found


@pytest.mark.parametrize(
    ("asked", "status"),
    [
        ({"format": "xml"}, 501),
        ({"maxwidth": "wide"}, 422),
        ({"url": ""}, 404),
        ({"url": "http://["}, 404),
        ({"url": "http://elsewhere.invalid/t/ID"}, 404),
        ({"url": f"{SITE}/lobby"}, 404),
        ({"url": f"{SITE}/t/nonsense"}, 404),
    ],
)
def test_oembed_refuses_in_json(client, asked, status):
    table = Party().id
    asked = {"url": f"{SITE}/t/ID"} | asked
    answer = client.get("/oembed", asked | {"url": asked["url"].replace("ID", table)})
    assert answer.status_code == answer.json()["code"] == status
