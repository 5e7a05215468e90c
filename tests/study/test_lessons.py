import pytest
from django.utils.html import escape
from pytest_django.asserts import assertContains, assertNotContains

import games
from games.curriculum import BASICS, STRATEGY, curriculum

pytestmark = pytest.mark.django_db

SANDWICH = "/learn/ambush/lesson?step=2"


@pytest.mark.parametrize(("lesson", "name"), [(BASICS, "lesson"), (STRATEGY, "strategy")])
@pytest.mark.parametrize("game", games.all_games(), ids=lambda game: game.key)
def test_each_step_asks_for_its_task_and_praises_its_answer(client, game, lesson, name):
    url = f"/learn/{game.key}/{name}"
    assert curriculum(game, lesson)
    for exercise, _match in curriculum(game, lesson):
        assertContains(client.get(url), f'"prompt__line">{escape(exercise.task)}<')
        page = client.post(url, {"move": exercise.answer})
        assertContains(page, escape(exercise.praise))
        url = page.context["next_url"]
    assertContains(client.get(url), "Play the computer")
    assertContains(client.get(url), "Play a friend")


@pytest.mark.parametrize("page", ["lesson", "lesson?step=99", "strategy", "rules"])
def test_each_page_leads_to_both_lessons_and_the_rules(client, page):
    table = "back=%2Ft%2Fabcdefgh2345"
    shown = client.get(f"/learn/ambush/{page}{'&' if '?' in page else '?'}{table}")
    for name in {"lesson", "strategy", "rules"} - {page.partition("?")[0]}:
        assertContains(shown, f'href="/learn/ambush/{name}?{table}"')


def test_a_wrong_try_is_played_out_and_explained(client):
    page = client.post(SANDWICH, {"move": "Se5"})
    assert "e5" in page.context["view"].scene.piles
    assertContains(page, "Not quite.")
    assertContains(page, "Try again")
    assertNotContains(page, "Continue")


def test_a_learner_who_is_stuck_is_shown_the_answer(client):
    page = client.post(SANDWICH, {"show": "1"})
    assert page.context["view"].order
    assertContains(page, 'name="move" value="Sd2"')


def test_an_illegal_move_is_refused_and_the_step_stays_open(client):
    page = client.post(SANDWICH, {"move": "Lb2"})
    assert page.status_code == 422
    assert page.context["error"]
    assert page.context["view"].menu


def test_the_way_back_to_a_table_lasts_to_the_end(client):
    page = client.get("/learn/ambush/lesson", {"step": 8, "back": "/t/abcdefgh2345"})
    assertContains(page, 'href="/t/abcdefgh2345"')
    assertContains(client.get(page.context["next_url"]), 'href="/t/abcdefgh2345"')


@pytest.mark.parametrize(
    "back",
    [
        "https://example.com/t/abc",
        "//example.com",
        "javascript:x",
        "/join/abc/secret",
        "/t/a\n",
        "\0",
    ],
)
def test_only_a_table_is_a_way_back(client, back):
    assertNotContains(client.get("/learn/ambush/lesson", {"back": back}), "Back to your table")
