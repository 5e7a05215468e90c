"""No text is covered, cut or overflowing: on every kind of page, with the longest names."""

import json
import re
from itertools import product
from urllib.parse import urlsplit

import pytest
from django.urls import URLResolver, get_resolver, resolve

from tests.support.audits import illegible
from tests.support.mail import MailServer
from tests.support.pages import settle
from tests.support.servers import Server
from tests.support.sweeps import if_exhaustive

SET_UP = "import json; from tests.support.showcase import scenes; print(json.dumps(scenes()))"
#: French is the longest, and the narrowest phone the tightest.
LANGUAGES = ["fr", *if_exhaustive("pl", "en")]
SIZES = [(320, 568), *if_exhaustive((360, 640), (390, 844), (568, 320), (768, 1024), (1366, 657))]
#: Every other address must be among the scenes of `tests/support/showcase.py`.
NOT_PAGES = {
    "files and data": r"""
        api:(?!docs).* | hosting:(health|probe) | notices:(service_worker|subscription)
        | rivals:emblem | pages:((move|puzzle|event)_picture|animation|oembed)
        | pages:(site_picture|picture|clip|still|manifest|robots|favicon) | clubs:(standings|games)
        | tables:(state|moment|hint) | study:record | admin:(jsi18n|autocomplete)
        | accounts:export | clubs:(calendar|results|season-standings)""",
    "they act, or lead to another page": r"""
        set_language | accounts:(rename|password|revoke_link|revoke_token) | notices:holiday
        | announcements:dismiss | study:(together|feature)
        | puzzles:(mistakes|review) | study:(game|try|save|manage)
        | lobby:next | puzzles:(daily|run) | rivals:(block|find|look_again)
        | admin:(logout|view_on_site|tables_table_verify|members_invites|factor_(require|waive))""",
    "an invited site's, in test_invited.py": r"admissions:enter",
    "Django's own": r"admin:(auth_group|password_change|people_person_(add|delete|history)).*",
}
#: For a second look: with all unfolded, and without the coach, whose row gives banners more room.
UNFOLD = """() => [...document.querySelectorAll("details:not([open], .opener), .tip")]
    .map((each) => (each.matches(".tip") ? each.remove() : (each.open = true))).length"""

LINE = "A sentence that is far too long for its place"
NARROW = "width: 90px; white-space: nowrap"
SHORTENED = f"display: block; {NARROW}; overflow: hidden; text-overflow: ellipsis"
OVER = "position: absolute; inset: 0"
FAULTY = {
    f'<p style="{SHORTENED}">{LINE}</p>': "cut by p",
    f'<p style="{SHORTENED}"><bdi>Ann</bdi> {LINE}</p>': "cut by p",
    f'<p style="width: 90px; height: 20px; overflow: hidden">{LINE}</p>': "cut by p",
    f'<p style="width: 90px; height: 20px; overflow: auto">{LINE}</p>': "cut by p",
    f'<button style="width: 90px; height: 20px">{LINE}</button>': "overflows button",
    f'<p style="margin-left: 200px; {NARROW}">{LINE}</p>': "overflows the screen",
    f'{LINE}<i style="{OVER}; background: red; pointer-events: none"></i>': "covered by i",
    f'{LINE}<i style="{OVER}">Other words</i>': "covered by the text",
}
SOUND = [
    f'<bdi style="{SHORTENED}">{LINE}</bdi>',
    f'<p style="width: 40px; height: 100px; overflow: auto">{LINE}</p>',
    f'{LINE}<a href="/" style="{OVER}"></a>',
    f'{LINE}<p style="position: fixed; inset: auto 0 0; background: red">A notice</p>',
]


def test_the_detector_finds_each_kind_of_fault_below_the_first_screen(new_page):
    page = new_page(viewport={"width": 320, "height": 568})

    def found_in(html):
        page.set_content(f'<!doctype html><div style="position: relative; margin: 900px 0">{html}')
        return illegible(page)

    for html, fault in FAULTY.items():
        assert fault in found_in(html)[0], html
    for html in SOUND:
        assert found_in(html) == []


def names_of(patterns, namespace=""):
    for each in patterns:
        if isinstance(each, URLResolver):
            inner = f"{namespace}{each.namespace}:" if each.namespace else namespace
            yield from names_of(each.url_patterns, inner)
        elif each.name:
            yield namespace + each.name


@pytest.fixture
def site():
    with MailServer() as mail:
        site = Server(EMAIL_URL=mail.url, ICEHOUSE_EMAIL_FROM="site@example.org")
        site.env["ICEHOUSE_URL"] = site.url
        with site:
            yield site


def faults_of(page):
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("scrollTo(0, 0)")
        yield from (f"{width} px: {fault}" for fault in illegible(page))


def test_every_kind_of_page(site, new_page):
    new_page.expect_errors("status of 40[34]")
    page, faults, visited = new_page(phone=True, reduced_motion="reduce"), {}, set()
    # No tip or line of chat has been read. A blank page has no storage.
    page.add_init_script("location.host && localStorage.clear()")
    for (name, cookies, path, clicks, awaited), language in product(
        json.loads(site.shell(SET_UP)), LANGUAGES
    ):
        jar = cookies | {"django_language": language}
        page.goto("about:blank")  # A live page that finds itself signed out would load again.
        page.context.clear_cookies()
        page.context.add_cookies([{"name": key, "value": jar[key], "url": site.url} for key in jar])
        page.set_viewport_size({"width": 320, "height": 568})
        assert page.goto(site.url + path).ok or awaited == ".mishap", name
        settle(page)
        for selector in clicks:
            page.locator(selector).first.click()
        page.locator(awaited).first.wait_for()
        visited.add(resolve(urlsplit(page.url).path).view_name)
        found = [*faults_of(page)]
        if page.evaluate(UNFOLD):
            found += faults_of(page)
        faults |= dict.fromkeys(f"{name}, {language}, {fault}" for fault in found)
    assert not faults, "\n".join(faults)

    excused = re.compile("|".join(NOT_PAGES.values()), re.VERBOSE)
    pages = {name for name in names_of(get_resolver().url_patterns) if not excused.fullmatch(name)}
    assert pages - visited == set()
