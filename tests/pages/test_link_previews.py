"""Which pages offer a chat app a preview, and what it says."""

import pytest

import games
from icehouse.clubs.models import Club
from icehouse.puzzles.collection import puzzles_of
from icehouse.puzzles.solving import address
from icehouse.tables.services import moves
from tests.clubs.nights import Night
from tests.pages.sharing import SITE, image, tags, take_back
from tests.rivals.games import client_of
from tests.support.tables import Party

pytestmark = pytest.mark.django_db


def public(night):
    Club.objects.filter(pk=night.club.pk).update(is_public=True)
    return night


def test_a_move_has_its_own_board_and_stays_out_of_search(client):
    party = Party().play("Sa1 Sf6 2:leave")
    page = client.get(f"/replay/{party.id}/1?facing=180")
    found = tags(page)
    assert found["image"] == f"{SITE}/replay/{party.id}/1/picture.png?facing=180"
    assert found["title"] == "Ambush · Ann – Bob"
    assert found["description"].startswith("Move 1 · Ann")
    assert f"/embed/{party.id}?ply=1&amp;facing=180" in client.get(found["oembed"]).json()["html"]
    assert '<meta name="robots" content="noindex' in page.text


def test_a_takeback_gives_the_picture_a_new_address(client):
    party = Party().play("Sa1")
    pages = [f"/replay/{party.id}/1", f"/t/{party.id}"]
    before = {tags(client.get(page))["image"] for page in pages}
    take_back(party).play("Sb2")
    assert not before & {tags(client.get(page))["image"] for page in pages}


def test_an_invites_preview_leads_to_the_invite(client):
    found = tags(client.get(Party(present=1).table.invite_path))
    assert "image" in found
    assert not found.keys() & {"url", "oembed"}


def test_a_puzzle_shows_its_own_board_as_it_is_posed(client):
    one, other, *_ = puzzles_of(games.game("ambush")).values()
    found = tags(client.get(address(one)))
    assert found["title"] == "Ambush puzzle"
    assert "to play in Ambush." in found["description"]
    assert tags(client.post(address(one), {"show": "1"})) == found
    assert image(found["image"]) != image(tags(client.get(address(other)))["image"])

    # The very picture of a game that has come that far, and so with nothing of the answer.
    played = [move for turn in one.record.turns for move in turn.moves]
    party, facing = Party().play(" ".join(played)), one.record.position.facing(one.seat)
    same = f"/replay/{party.id}/{party.table.ply}/picture.png?facing={facing}"
    assert client.get(found["image"]).content == client.get(same).content


def test_a_public_event_shows_one_of_its_games(client, work):
    night = public(Night(2))
    found = tags(client.get(f"/e/{night.id}"))
    assert found["title"] == "Friday"
    assert tags(client.get(f"/e/{night.id}/wall")) == found
    assert image(found["image"]).size == (1200, 630)
    night.start()
    work()
    [table] = night.running
    moves.play(table.id, table.seating[1].person_id, table.turn, "Sc3")
    shown = client.get(tags(client.get(f"/e/{night.id}"))["image"])
    assert shown.content == client.get(f"/t/{table.id}/picture.png").content


def test_where_names_are_restricted_an_events_is_left_out(settings):
    night = public(Night(2))
    settings.CHAT = "phrases"
    page = client_of(night.organiser).get(f"/e/{night.id}")
    assert "Friday" in page.text
    assert "Friday" not in str(tags(page))
    assert tags(page)["title"]


def test_a_private_club_and_its_games_give_no_preview_even_to_a_member(client, work):
    night = Night(2).start()
    work()
    [table], member, club = night.running, client_of(night.organiser), f"/c/{night.club.id}"
    games = [f"/t/{table.id}", f"/replay/{table.id}/0"]
    for page in (club, f"{club}/season", f"/e/{night.id}", f"/e/{night.id}/wall", *games):
        answer = member.get(page)
        assert (answer.status_code, tags(answer)) == (200, {})
    for invite in (night.club.invite_path, night.event.invite_path):
        answer = client.get(invite)
        assert (answer.status_code, tags(answer)) == (200, {})
    assert member.get(f"/e/{night.id}/picture.png").status_code == 404
    assert member.get("/oembed", {"url": SITE + games[0]}).status_code == 401
    public(night)
    assert all(tags(client.get(page)) for page in games)


def test_an_invited_site_offers_no_preview_and_no_embed(settings):
    party = Party().play("Sa1")
    settings.IS_INVITED = True
    member = party.client(1)
    page = member.get(f"/replay/{party.id}/1")
    assert tags(page) == {}
    assert "/embed/" not in page.text
    assert member.get(f"/replay/{party.id}/1/picture.png").status_code == 200
    refused = member.get(f"/embed/{party.id}")
    assert (refused.status_code, refused.cookies) == (401, {})
