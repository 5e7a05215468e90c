from urllib.parse import unquote

import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from icehouse.people.guests import new_guest
from icehouse.people.models import Person
from icehouse.puzzles.collection import games_with_puzzles, puzzles_of
from icehouse.puzzles.models import Attempt
from icehouse.puzzles.playing_out import play_out
from icehouse.puzzles.puzzle import play
from icehouse.puzzles.solving import Solving, address
from tests.languages.test_no_english import untranslated
from tests.puzzles.solvers import SHIPPED, give_up, of_length, solve, steps, wrong_move
from tests.rivals.games import client_of

pytestmark = pytest.mark.django_db


def test_looking_stores_nothing_and_gives_no_answer_away(client):
    puzzle = of_length(2)
    page = client.get(address(puzzle))
    assertContains(page, "Made by the engine")
    assertNotContains(page, f'"{next(iter(puzzle.solution))}"')
    assertNotContains(page, "/analysis/")
    assert not Person.objects.exists()


def test_a_line_is_answered_move_by_move_and_can_then_be_analysed(client):
    puzzle = of_length(3)
    (_, first), (second, _), _ = steps(puzzle)
    page = client.post(address(puzzle), {"move": first.lower()})
    assertContains(page, "Move 2 of 3")
    assert page.context["view"].scene == second.position.scene()
    assert not Attempt.objects.exists()
    analysis = client.get(solve(client, puzzle).context["analysis_url"])
    assert analysis.context["analysis"].position == puzzle.record.position


def test_any_equally_good_move_counts(client):
    solve(client, next(each for each in SHIPPED if len(each.solution) > 1), branch=-1)
    assert Attempt.objects.get().is_clean


@pytest.mark.parametrize("game", games_with_puzzles(), ids=lambda game: game.key)
def test_a_wrong_try_is_answered_on_the_board_and_tried_again_from_there(client, game):
    puzzle = next(each for each in puzzles_of(game).values() if each.length == 3)
    (_, first), (solving, _), _ = steps(puzzle)
    url = client.post(address(puzzle), {"move": first}).context["url"]
    page = client.post(url, {"move": (wrong := wrong_move(solving))})
    end = play(solving.position, wrong).position
    for move in play_out(end, puzzle.depth, lambda: False):
        end = play(end, move).position
    assert page.context["view"].scene == end.scene()
    assertContains(page, "Played out, that")
    assert page.context["url"] == url
    page = client.post(address(puzzle), {"move": wrong_move(Solving.start(puzzle))})
    assertContains(page, f"at least {puzzle.margin} pips better")
    solve(client, puzzle)
    assert Attempt.objects.values_list("is_clean", "is_solved").get() == (False, True)


def test_only_the_first_try_is_rated(client):
    easy, other = [each for each in SHIPPED if each.grade == 1][:2]
    assert solve(client, easy).context["change"] == "+60"
    again = solve(client, easy).context
    assert (again["change"], again["run"].rating) == ("", 860)
    assertContains(give_up(client, easy), "Play this move")
    assert give_up(client, other).context["change"] == "−70"
    assert solve(client, other).context["run"].rating == 790


@pytest.mark.parametrize("move", ["nowhere", "", "a\0b", "x" * 500], ids=len)
def test_what_is_no_move_is_no_miss(client, move):
    assert client.post(address(of_length(1)), {"move": move}).status_code == 422
    assert not Attempt.objects.exists()


def test_bad_addresses(client):
    puzzle = of_length(1)
    for path in ("nothing", "antshouse", "antshouse/1", f"{puzzle.game.key}/1"):
        assert client.get(f"/puzzles/{path}").status_code == 404
    for query in ({"step": "\0é"}, {"step": ""}, {"found": "\0"}):
        assert client.get(address(puzzle), query).url == address(puzzle)


def test_a_solvers_place_outlasts_a_change_of_the_secret_key(client, settings):
    (_, first), _second = steps(puzzle := of_length(2))
    url = client.post(address(puzzle), {"move": first}).context["url"]
    settings.SECRET_KEY, settings.SECRET_KEY_FALLBACKS = "new" * 20, [settings.SECRET_KEY]
    assert client.get(url).status_code == 200


def test_a_solvers_address_keeps_their_place_and_tells_nobody_else_a_move(client):
    puzzle = of_length(2)
    (_, first), (_, second) = steps(puzzle)
    halfway = client.post(address(puzzle), {"move": first}).context["url"]
    solved = client.post(halfway, {"move": second}).context["url"]
    assertContains(client.get(halfway), "Move 2 of 2")
    assertContains(client.get(solved), "Solved!")
    for url in (halfway, solved):
        assert first not in unquote(url)
        for other in (Client(), client_of(new_guest("Bob"))):
            page = other.get(url, follow=True)
            assertContains(page, "Move 1 of 2")
            assertNotContains(page, "Solved!")
            assert other.post(url, {"move": second}).url == address(puzzle)
    assert Attempt.objects.count() == 1


def test_an_address_from_a_release_that_spells_the_answer_opens_the_puzzle_unsolved(client):
    puzzle = of_length(1)
    page = client.get(address(puzzle), {"found": next(iter(puzzle.solution))}, follow=True)
    assert page.redirect_chain == [(address(puzzle), 302)]
    assertNotContains(page, "Solved!")
    assert not Attempt.objects.exists()


def test_no_english_is_left_unmarked(client):
    puzzle = of_length(2)
    urls = [address(puzzle)]
    for _solving, move in steps(puzzle):
        urls.append(client.post(urls[-1], {"move": move}).context["url"])
    assert untranslated(client, "/puzzles", "/puzzles/daily", *urls) == ""
