"""A move's picture and a game's animation: what they show, and what drawing them may cost."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import BoundedSemaphore

import pytest
from django.db import connection

from icehouse.pages.previews import easels, pictures, views
from icehouse.pages.previews.easels import ANIMATIONS, PICTURES
from tests.pages.sharing import image, take_back
from tests.support.tables import Party

pytestmark = pytest.mark.django_db

#: In a picture, the middle of a small pyramid on each corner square.
CORNERS = {0: (381, 552), 90: (381, 114), 180: (819, 114), 270: (819, 552)}


@pytest.fixture
def drawings(monkeypatch):
    """Notes each real drawing, with nothing kept from before."""
    made, render = [], easels.render
    PICTURES.kept.clear()

    def noting(*job):
        made.append({"holds_database": connection.connection is not None})
        return render(*job)

    monkeypatch.setattr(easels, "render", noting)
    return made


def is_red(pixel):
    return pixel[0] - pixel[1] > 60


@pytest.mark.parametrize("facing", CORNERS)
def test_a_move_is_shown_from_the_side_asked_for(facing):
    party = Party().play("Sa1 Sf6 Sa6")
    shown = image(f"/replay/{party.id}/1/picture.png?facing={facing}").convert("RGB")
    assert [angle for angle, at in CORNERS.items() if is_red(shown.getpixel(at))] == [facing]


def test_the_last_move_is_marked():
    party = Party().play("Sa1 Sf6")
    beside_a1 = [
        image(f"/replay/{party.id}/{n}/picture.png").getpixel((350, 510)) for n in range(3)
    ]
    assert beside_a1[0] == beside_a1[2] != beside_a1[1]


def test_a_takeback_leaves_no_stale_picture(client):
    party = Party().play("Sa1")
    addresses = [f"/replay/{party.id}/1/picture.png", f"/replay/{party.id}.gif"]
    before = {address: client.get(address) for address in addresses}
    for address, old in before.items():
        assert old["Cache-Control"] == "no-cache"
        assert client.get(address, headers={"If-None-Match": old["ETag"]}).status_code == 304
    take_back(party)
    assert client.get(addresses[0]).status_code == 404
    party.play("Sc3")
    for address, old in before.items():
        new = client.get(address, headers={"If-None-Match": old["ETag"]})
        assert new.status_code == 200
        assert new.content != old.content


def test_anyone_may_keep_a_finished_games_picture():
    party = Party().play("Sa1 Sf6 2:leave")
    answer = party.client(1).get(f"/replay/{party.id}/1/picture.png", HTTP_ACCEPT_ENCODING="gzip")
    assert answer["Cache-Control"] == "max-age=86400"
    assert "Cookie" not in answer["Vary"]
    assert "Content-Encoding" not in answer


def test_an_animation_has_a_frame_for_each_move_and_a_long_one_keeps_its_ends(monkeypatch):
    def red_corners(party):
        film, frames = image(f"/replay/{party.id}.gif"), []
        for number in range(film.n_frames):
            film.seek(number)
            corners = [film.convert("RGB").getpixel(at) for at in ((58, 436), (421, 436))]
            frames.append(sum(map(is_red, corners)))
        return frames

    assert red_corners(Party()) == [0]
    assert red_corners(Party().play("Sa1 Sf6 Sf1 Sa6")) == [0, 1, 1, 2, 2]
    monkeypatch.setattr(pictures, "MOST_FRAMES", 3)
    assert red_corners(Party().play("Sa1 Sf6 Sc3 Sa6 Sf1")) == [0, 1, 2]


def test_a_flood_of_new_pictures_is_refused_but_kept_ones_are_served(
    client, rate_limits, monkeypatch, drawings
):
    monkeypatch.setattr(PICTURES, "limit", replace(PICTURES.limit, rate="1 per hour"))
    monkeypatch.setattr(views, "REQUESTS", replace(views.REQUESTS, rate="3 per hour"))
    party = Party().play("Sa1 Sf6")
    answers = [client.get(f"/replay/{party.id}/{ply}/picture.png") for ply in (1, 2, 1, 1)]
    assert [answer.status_code for answer in answers] == [200, 429, 200, 429]
    assert "Too many pictures" in answers[1].text
    assert "max-age" not in answers[1].get("Cache-Control", "")
    assert len(drawings) == 1


@pytest.mark.parametrize(("name", "value"), [("places", BoundedSemaphore(0)), ("seconds", 0.001)])
def test_a_full_queue_or_a_slow_drawing_is_refused_for_now(client, monkeypatch, name, value):
    address = f"/replay/{Party().id}.gif"
    with monkeypatch.context() as patch:
        patch.setattr(ANIMATIONS, name, value)
        assert client.get(address).status_code == 503
    assert client.get(address).status_code == 200


def test_requests_that_come_together_share_a_drawing_and_hold_no_connection(drawings):
    def ask(_number):
        connection.ensure_connection()
        return PICTURES.draw("dot", lambda: [dot], "somewhere")

    dot = '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>'
    with ThreadPoolExecutor(4) as threads:
        assert len(set(threads.map(ask, range(4)))) == 1
    assert drawings == [{"holds_database": False}]


@pytest.mark.parametrize(
    ("address", "status"),
    [
        ("/replay/nonsense.gif", 404),
        ("/replay/nonsense/0/picture.png", 404),
        ("/replay/ID/1/picture.png", 404),
        ("/replay/ID/0/picture.png?facing=left", 422),
        ("/puzzles/ambush/nonsense/picture.png", 404),
        ("/e/nonsense/picture.png", 404),
    ],
)
def test_what_is_not_there_has_no_picture(client, address, status):
    assert client.get(address.replace("ID", Party().id)).status_code == status
