"""The picture that a chat app shows for a table."""

from io import BytesIO

import pytest
from django.test import Client
from django.urls import reverse
from PIL import Image

from games import all_games
from icehouse.pages.previews.easels import PICTURES
from tests.support.tables import Party

pytestmark = pytest.mark.django_db


def picture(party):
    response = Client().get(reverse("pages:picture", args=[party.id]))
    assert response["Content-Type"] == "image/png"
    return response.content


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.key)
def test_an_empty_board_shows_the_sample_and_a_played_one_itself(game):
    empty = picture(Party(game.key, present=1))
    assert Image.open(BytesIO(empty)).size == (1200, 630)
    assert picture(Party(game.key)) == empty
    assert picture(Party(game.key, max(game.seat_counts)).play_out()) != empty


def test_a_piece_is_drawn_on_its_square_in_its_seats_colour():
    image = Image.open(BytesIO(picture(Party().play("Sa1 Sf6")))).convert("RGB")
    (red, _, not_blue), (not_red, _, blue) = map(image.getpixel, [(381, 552), (819, 114)])
    assert red - not_blue > 60
    assert blue - not_red > 60


def test_twin_games_that_differ_in_a_sealed_order_give_the_same_bytes():
    one, other = (Party("antshouse").play("1:Ac1 2:Af8") for _ in range(2))
    first = picture(one.play("1:d2,Ce6"))
    PICTURES.kept.clear()
    assert picture(other.play("1:b2")) == first
    assert picture(one.play("2:f7")) != picture(other.play("2:f7"))


@pytest.mark.parametrize("table_id", ["a" * 12, "nonsense"])
def test_no_table_has_no_picture(client, table_id):
    assert client.get(reverse("pages:picture", args=[table_id])).status_code == 404
