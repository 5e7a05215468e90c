"""An event's wall on a projector: every stage fits, and it goes from one to the next untouched."""

import json
import re
from itertools import cycle, product

import pytest
from playwright.sync_api import expect

from tests.support.audits import audit, illegible
from tests.support.browsers import SITE_DOWN
from tests.support.pages import post
from tests.support.servers import Server
from tests.support.sweeps import if_exhaustive

PROJECTOR = {"width": 1920, "height": 1080}
#: The kind of event, its size and stage, whether every name is long, and what must be in sight.
SCENES = [
    ("party", 40, "open", True, {".sheet li": 40, ".qr": 1}),
    ("night", 2, "playing", True, {".board": 1, ".sheet li": 2}),
    ("night", 40, "playing", True, {".board": 20, ".sheet li": 40, "[data-enlarged]": 1}),
    ("party", 7, "playing", False, {".tile-player": 7}),
    ("night", 40, "commentary", True, {".board": 21, ".commentary .shape": 1}),
    ("party", 4, "commentary", True, {".board": 2, ".commentary__comment": 1}),
    ("cup", 40, "after-1", True, {".sheet li": 16, ".tie": 16}),
    ("night", 16, "after-1", True, {".sheet--tables p": 16}),
    ("cup", 7, "over", True, {".rostrum p": 4, ".tie": 7}),
    ("night", 40, "level", True, {".rostrum li": 0, ".sheet li": 40}),
    *if_exhaustive(
        *product(
            ["night", "party", "cup"],
            [2, 7, 16, 21, 40],
            ["open", "playing", "commentary", "last", "paused", "after-1", "over"],
            [True],
            [{}],
        )
    ),
]
#: Whatever lies off the screen or out of its card, and any listed name that is shortened.
MISFITS = """() => [...document.querySelectorAll(".screen :is(section, li, p, .board, .fitted)")]
    .filter((each) => {
        const box = each.getBoundingClientRect();
        const frame = each.parentElement.closest(".screen__card, .wall > li, .screen");
        const { top, right, bottom, left } = frame.getBoundingClientRect();
        const isOut = box.top < top - 1 || box.bottom > bottom + 1
            || box.left < left - 1 || box.right > right + 1;
        const isShortened = each.matches(".fitted") && each.scrollHeight > box.height * 1.2;
        return box.height && (isOut || isShortened);
    })
    .map((each) => each.outerHTML.slice(0, 200))"""


@pytest.fixture
def site():
    with Server() as site:
        yield site


def scenes(site, wanted):
    code = f"import json, tests.support.walls as w; print(json.dumps(w.scenes({wanted})))"
    return json.loads(site.shell(code))


def sign_in(page, site, cookies):
    page.context.add_cookies([{"name": n, "value": v, "url": site.url} for n, v in cookies.items()])


def assert_fits(page, about=""):
    assert page.evaluate("document.documentElement.scrollHeight") == PROJECTOR["height"]
    assert page.evaluate(MISFITS) + illegible(page) == [], about


def test_every_stage_fits_a_projector_without_scripts(site, new_page):
    page = new_page(viewport=PROJECTOR, scripts=False, reduced_motion="reduce")
    made = scenes(site, [scene[:4] for scene in SCENES])
    for scene, (path, cookies), language in zip(SCENES, made, cycle(["fr", "pl", "en"])):
        sign_in(page, site, cookies | {"django_language": language})
        assert page.goto(site.url + path).ok, scene
        assert {part: page.locator(f"{part}:visible").count() for part in scene[4]} == scene[4]
        assert_fits(page, scene)


def test_it_follows_an_evening_untouched_and_across_a_restart(site, new_page):
    new_page.expect_errors(SITE_DOWN, "WebSocket")
    ((path, cookies),) = scenes(site, [("night", 4, "open", False)])
    wall, desk = new_page(viewport=PROJECTOR, reduced_motion="reduce"), new_page(scripts=False)
    for page in (wall, desk):
        sign_in(page, site, cookies)
    event = site.url + path.removesuffix("/wall")
    wall.goto(site.url + path)
    wall.evaluate("window.isFirstLoad = true")
    link = wall.locator(".join__link").inner_text()
    club = re.search(r"/c/\w+", desk.request.get(event).text())[0]
    post(desk, site.url + club, action="invite:0")
    expect(wall.locator(".join__link")).not_to_have_text(link)

    post(desk, event, action="start")
    expect(wall.locator(".wall .board")).to_have_count(2)
    expect(wall.locator(".tile-clock").first).to_have_text(re.compile(r"\d:\d\d"))
    assert_fits(wall)
    stops = re.findall(r"stop:(\d+)", desk.request.get(f"{event}/organise").text())
    post(desk, event, action=f"stop:{stops[0]}")
    expect(wall.locator("[data-enlarged='The last game'] .wall__result")).to_have_text("")
    large = wall.locator("[data-enlarged] .board").bounding_box()
    small = wall.locator(".wall > :not([data-enlarged]) .board").bounding_box()
    assert large["width"] > 1.5 * small["width"]
    post(desk, event, action=f"correct:{stops[0]}:dd")
    expect(wall.locator(".wall")).to_contain_text("Draw, by an organiser’s ruling")
    audit(wall)

    site.kill()
    site.start()
    post(desk, event, action=f"stop:{stops[1]}")
    expect(wall.get_by_role("heading", name="Next: Round 2")).to_be_visible(timeout=30_000)
    expect(wall.get_by_role("timer")).to_have_text(re.compile(r"^[1-9]$"))
    assert_fits(wall)
    expect(wall.locator(".tile-player:visible")).to_have_count(4, timeout=30_000)
    expect(wall.locator(".wall .board")).to_have_count(1)
    post(desk, event, action="finish")
    expect(wall.locator(".rostrum")).to_be_visible()
    expect(wall.locator(".join")).to_have_count(0)
    assert wall.evaluate("window.isFirstLoad")


def test_a_commentary_comes_and_goes_on_an_open_wall(site, new_page):
    ((path, cookies),) = scenes(site, [("night", 4, "commentary", False)])
    wall, desk = new_page(viewport=PROJECTOR, reduced_motion="reduce"), new_page(scripts=False)
    for page in (wall, desk):
        sign_in(page, site, cookies)
    wall.goto(site.url + path)
    desk.goto(site.url + "/events/new")
    feature = site.url + wall.locator(".commentary__label a").get_attribute("href") + "/feature"
    post(desk, feature, action="unfeature")
    expect(wall.locator(".commentary")).to_have_count(0)
    post(desk, feature, action="feature")
    expect(wall.locator("[data-enlarged] .commentary .shape")).to_be_visible()
    expect(wall.locator("[data-enlarged] .tile-board .board")).to_be_visible()
    assert_fits(wall)
    audit(wall)
