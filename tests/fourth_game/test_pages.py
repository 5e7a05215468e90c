"""What the site gives the fourth game for its node: levels, analysis and review."""

import pytest
from asgiref.sync import async_to_sync
from pytest_django.asserts import assertContains

from games import Position
from games.records import follow
from icehouse.jobs import queue
from icehouse.jobs.kinds import registered
from icehouse.lib.bot_pool import bot_pool
from tests.fourth_game.registration import fourth_game
from tests.support.tables import Party

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(scope="module", autouse=True)
def game():
    """The bots' own processes think here, although the game is not registered in them."""
    with fourth_game() as game:
        yield game
    bot_pool.stop()


def test_its_levels_are_offered(client, game):
    rungs = client.get(f"/computer/{game.key}").context["rungs"]
    assert [rung.name for rung in rungs] == [f"Level {number}" for number in range(1, 7)]


def test_a_hint_blocks_a_line(game):
    opening = follow(Position.start(game), "a1 b2 c3 a2").turns
    party = Party(game.key, bots={2: "expert"}, opening=opening)
    assertContains(party.client(1).post(f"/t/{party.id}/hint"), "c2")


def test_the_analysis_board_sees_a_forced_win(client, game):
    page = client.post(f"/analysis/{game.key}?moves=a1+b2+c3+a3", {"action": "ask"})
    assert page.context["choice"] == "c1"
    assertContains(page, "Red is winning")


def test_a_review_finds_the_move_that_lost_and_lets_it_be_tried_again(client, game):
    url = f"/review/{Party(game.key).play('a1 b2 c3 a3 c1 b1 c2').id}"
    client.post(url)
    (job,) = queue.lease({"review": 1})
    async_to_sync(registered[job.kind].run)(**job.arguments)

    page = client.get(url)
    assertContains(page, "Who was winning")
    assert (4, "A decisive mistake") in [
        (mistake.ply, mistake.cost) for mistake in page.context["sides"][1].mistakes
    ]
    tries = {move: client.post(f"{url}/4", {"move": move}).context for move in ("b1", "c1")}
    assert (tries["b1"]["solved"], tries["c1"]["solved"]) == (True, False)
