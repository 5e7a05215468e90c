"""A game that is not deterministic fails the contract, and leaves the site's pages standing."""

import random

from pytest_django.asserts import assertContains

from games import registry
from tests.fourth_game.three_in_a_row import ThreeInARow
from tests.fourth_game.unsteady import Calendar, Dice, Remembering, SetOrder
from tests.games.determinism import unsteady
from tests.support.tables import Party


def test_the_contract_names_what_is_not_deterministic():
    found = unsteady([ThreeInARow(), Dice(), Calendar(), SetOrder(), Remembering()])
    assert "resolve" in found.pop("dice")
    assert found == {
        "three-in-a-row": set(),
        "calendar": {"start"},
        "set-order": {"menu"},
        "remembering": {"json"},
    }


def test_a_sample_that_no_longer_plays_is_logged_and_takes_no_page_down(db, monkeypatch, caplog):
    game = Dice()
    monkeypatch.setitem(registry._GAMES, game.key, game)
    monkeypatch.setattr(random, "choice", min)  # The sample's b2 lands on a1, its next move.
    client = Party(game.key).play("c3 c2").client(1)
    for path in "/", "/learn", f"/learn/{game.key}/rules":
        assertContains(client.get(path), game.title)
    assert "The sample of dice cannot be played" in caplog.text
