"""Studies and variations in pictures, previews and embeds."""

import re
from html import unescape

import pytest
from channels.db import database_sync_to_async as db
from django.test import Client

from icehouse.people.guests import new_guest
from icehouse.tables.clock import TimeControl
from tests.pages.sharing import SITE, image, tags
from tests.rivals.games import client_of
from tests.support.tables import Party
from tests.support.tabs import tabs

pytestmark = pytest.mark.django_db

#: In a picture: the middle of c1, which an arrow from a1 to f1 crosses.
ON_THE_ARROW = (555, 533)


class Commentary:
    def __init__(self, party):
        self.writer = client_of(new_guest("Cleo"))
        self.id = self.writer.post(f"/analysis/ambush/save?from={party.id}").url.rpartition("/")[2]

    def edit(self, ply, **fields):
        answer = self.writer.post(f"/replay/{self.id}/{ply}", fields)
        assert answer.status_code == 302
        return answer.url

    def annotate(self, ply):
        self.edit(ply, action="draw:a1:f1")
        self.edit(ply, action="comment", text="Go <b>east</b>")


def has_arrow(address):
    red, green, _blue = image(address).convert("RGB").getpixel(ON_THE_ARROW)
    return green - red > 40


def downloads(page):
    return [unescape(link) for link in re.findall(r'href="([^"]+download=1)"', page.text)]


def test_a_studys_notes_reach_its_preview_picture_animation_and_embed(client):
    study = Commentary(Party().play("Sa1 Sf6 2:leave"))
    page, film = f"/replay/{study.id}/1", f"/replay/{study.id}.gif"
    before, bare_film = tags(client.get(page)), client.get(film)
    assert before["image"] == f"{SITE}{page}/picture.png"
    assert not has_arrow(before["image"])
    study.annotate(1)

    after = tags(client.get(page))
    assert after["description"] == "Move 1 · Go <b>east</b>"
    assert after["image"] != before["image"]
    assert has_arrow(after["image"])
    assert has_arrow(before["image"])
    assert client.get(before["image"])["Cache-Control"] == "no-cache"
    assert client.get(film).content != bare_film.content
    embed = client.get(f"/embed/{study.id}?ply=1").text
    assert "Go &lt;b&gt;east&lt;/b&gt;" in embed
    assert "shape--G" in embed
    described = client.get(tags(client.get(f"/study/{study.id}"))["oembed"]).json()
    assert f"/embed/{study.id}" in described["html"]


def test_a_variation_has_its_own_picture_or_none(client):
    party = Party().play("Sa1 Sf6 2:leave")
    same = client.get(f"/replay/{Party().play('Sa1 Sc3').id}/2/picture.png").content
    study = Commentary(party)
    in_study = study.edit(1, move="Sc3")
    own = client.post(f"/replay/{party.id}/1", {"move": "Sc3"}).url
    for address in (in_study, own, "/analysis/ambush?moves=Sa1+Sc3"):
        page = client.get(address, follow=True)
        assert "oembed" not in tags(page)
        saved = client.get(downloads(page)[0])
        assert saved["Content-Disposition"].startswith('attachment; filename="ambush-')
        assert saved.content == client.get(tags(page)["image"]).content == same
    picture = downloads(client.get(in_study))[0]
    study.edit(1, action=f"delete:{in_study.rpartition('=')[2]}")
    assert client.get(picture).status_code == 404


def test_a_rated_games_commentary_comes_late_by_every_route(client):
    party = Party(rated=True, clock=TimeControl.fischer(600, 0)).play("Sa1 Sf6")
    study = Commentary(party)

    def routes():
        addresses = [f"/replay/{study.id}/2/picture.png", f"/replay/{study.id}.gif"]
        addresses += [f"/embed/{study.id}?ply=2", f"/oembed?url={SITE}/study/{study.id}"]
        seen = [study.writer.get(address).content for address in addresses]
        return [*seen, tags(study.writer.get(f"/replay/{study.id}/2"))]

    before = routes()
    study.annotate(2)
    variation = study.writer.get(study.edit(1, move="Sc3"))
    assert routes() == before
    assert tags(variation) == {}
    assert not [link for link in downloads(variation) if "picture" in link]
    party.play("Sd4 Sb5")
    assert has_arrow(f"/replay/{study.id}/2/picture.png")
    assert "east" in client.get(f"/embed/{study.id}?ply=2").text


def test_only_set_phrases_keeps_comments_out(client, settings):
    study = Commentary(Party().play("Sa1"))
    study.annotate(1)
    settings.CHAT = "phrases"
    assert "east" not in client.get(f"/embed/{study.id}").text
    assert "east" not in tags(client.get(f"/replay/{study.id}/1"))["description"]


def test_the_link_for_writing_has_a_preview_that_does_not_repeat_it():
    study = Commentary(Party().play("Sa1"))
    link = re.search(r"/study/\w+/write/\w+", study.writer.get(f"/study/{study.id}").text)[0]
    found = tags(Client().get(link))
    assert found["image"].startswith(f"{SITE}/replay/{study.id}/1/picture.png")
    assert "write" not in str(found)


@pytest.mark.django_db(transaction=True)
async def test_an_embed_hears_of_an_earlier_moves_note_and_of_the_studys_end():
    party = await db(lambda: Party().play("Sa1 Sf6"))()
    study = await db(Commentary)(party)
    name = f"embed:{study.id},0"
    async with tabs() as open_tab:
        tab = await (await open_tab(path="/live/embed")).follow(name)
        await tab.next_with("panels", name)
        await db(party.play)("Sc3")
        assert "edition" not in await tab.next_with("panels", name)
        await db(study.edit)(1, action="mark:!")
        assert (await tab.next_with("panels", name)).keys() == {"edition"}
        await db(study.writer.post)(f"/study/{study.id}/manage", {"action": "delete"})
        assert await tab.next_with("panels", name, "code") == 404
