"""From the home page to a solved puzzle, by way of a wrong try."""

import pytest
from playwright.sync_api import expect

import games
from icehouse.puzzles.collection import puzzles_of
from icehouse.puzzles.solving import address
from tests.board.clicks import click_move
from tests.puzzles.solvers import of_length, steps, wrong_move
from tests.support.audits import audit


@pytest.mark.parametrize("scripts", [True, False])
def test_a_puzzle_is_missed_and_then_solved(server, new_page, scripts):
    page = new_page(phone=True, scripts=scripts, reduced_motion="reduce")
    page.goto(server.url)
    page.get_by_role("link", name="Today’s puzzle").click()
    page.wait_for_url("**/puzzles/*/*")
    key, puzzle_id = page.url.split("/")[-2:]
    assert puzzle_id in puzzles_of(games.game(key))

    # A fixed one, so that the test is the same on any day.
    line = list(steps(of_length(2)))
    start = line[0][0]
    page.goto(server.url + address(start.puzzle))
    click_move(page, start.position.menu(start.puzzle.seat), wrong_move(start))
    expect(page.locator(".exercise__feedback")).to_contain_text("Not quite")
    page.get_by_role("link", name="Try again").press("Enter")
    for number, (solving, move) in enumerate(line, 1):
        expect(page.locator(".exercise__feedback")).to_have_count(0)
        expect(page.locator(".exercise__count")).to_have_text(f"Move {number} of 2")
        click_move(page, solving.position.menu(solving.puzzle.seat), move)
    expect(page.locator(".exercise__feedback")).to_contain_text("Solved!")
    onward = page.get_by_role("link", name="Next puzzle")
    if scripts:
        expect(onward).to_be_focused()
        audit(page)
    onward.press("Enter")
    expect(page.locator(".exercise__feedback")).to_have_count(0)
    assert start.puzzle.id not in page.url
