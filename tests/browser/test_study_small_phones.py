"""Whatever is needed to learn or to analyse is on one screen of the smallest phone."""

import pytest

import games
from games.curriculum import STRATEGY, curriculum
from tests.support.sweeps import sample, sampled

SIZES = [{"width": 320, "height": 568}, {"width": 568, "height": 320}]
_MISFITS = """() => {
  const parts = ".exercise, .analysis__top, .play__board, .bar, .prompt__text, .play__actions";
  const isCut = (part) => {
    const { left, top, right, bottom } = part.getBoundingClientRect();
    const spill = [part.scrollWidth - part.clientWidth, part.scrollHeight - part.clientHeight];
    const cutsWords = part.matches(".exercise, .tabs, .prompt__text") && Math.max(...spill) > 1;
    return cutsWords || Math.min(left, top, innerWidth - right, innerHeight - bottom) < -1;
  };
  return [...document.querySelectorAll(parts)].filter(isCut).map((part) => part.className);
}"""


def misfits(page):
    page.wait_for_load_state()
    found = []
    for size in SIZES:
        page.set_viewport_size(size)
        found += [(page.url, size["width"], part) for part in page.evaluate(_MISFITS)]
    return found


@pytest.mark.parametrize("locale", ["fr", "pl"])
@sampled("fr")
def test_every_step_of_every_lesson(server, new_page, locale):
    page, found = new_page(phone=True, locale=locale), []
    for game in games.all_games():
        steps = [f"lesson?step={n + 1}" for n in range(len(curriculum(game)))]
        steps += [f"strategy?step={n + 1}" for n in range(len(curriculum(game, STRATEGY)))]
        for step in sample(steps, 3, seed=locale + game.key):
            page.goto(f"{server.url}/learn/{game.key}/{step}")
            found += misfits(page)
    assert not found


def test_replay_and_analysis(server, new_page):
    page, found = new_page(phone=True, locale="fr"), []
    crowd = '[Game "antshouse"] [Seats "4"] 1:Ad1 2:Ad8 3:Aa4'
    for record in ('[Game "quicksand"] Sb2/NW90', crowd):
        page.goto(f"{server.url}/import")
        page.locator("#record").fill(record)
        page.locator("main .button--primary").click()
        page.locator("#step-last").click()
        found += misfits(page)
    assert not found
