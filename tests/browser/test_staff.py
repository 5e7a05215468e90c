"""The admin's review, in Chromium against Daphne."""

import json
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from games import records
from tests.releases.visitor import Visitor
from tests.support.audits import audit
from tests.support.servers import Server
from tests.support.sweeps import if_exhaustive, sampled

LIST = "/admin/tables/table/"
PEOPLE = "/admin/people/person/"

SET_UP = """
import json
from django.utils import timezone
from icehouse.jobs.models import Job
from icehouse.people.guests import new_guest
from tests.benchmarks.history import fill
from tests.staff.admins import eventful, say, staff
from tests.support.tables import Party

fill(250, whole_share=0)
staff("boss", is_superuser=True)
story, live = eventful(), Party("antshouse").play("1:Ad1 2:Ad8 2:d7,Cd4")
say(talk := Party(), new_guest("Rude Name"), "spam")
now = timezone.now()
Job.objects.create(kind="review", created_at=now, given_up_at=now, failure="TimeoutError")
tables = {"story": story.id, "live": live.id, "talk": talk.id}
cookies = {name: cookie.value for name, cookie in live.client(1).cookies.items()}
tables |= {"cookies": cookies, "turn": live.table.turn}
print(json.dumps(tables | {"invite": story.table.invite_path, "ann": story[1]}))
"""


@pytest.fixture(scope="module")
def site():
    with Server(ICEHOUSE_ACCESS_LOG="on") as server:
        yield SimpleNamespace(server=server, **json.loads(server.shell(SET_UP)))


@pytest.fixture
def sign_in(site, new_page):
    def sign_in(path="/admin/", **options):
        page = new_page(**options)
        page.goto(site.server.url + path)
        page.get_by_label("Username").fill("boss")
        page.get_by_label("Password").fill("a long password")
        page.get_by_role("button", name="Log in").click()
        expect(page.get_by_role("button", name="Log out")).to_be_visible()
        return page

    return sign_in


@pytest.mark.parametrize("scripts", [True, False], ids=["scripts", "no scripts"])
@sampled("scripts")
def test_an_admin_finds_a_table_steps_through_it_and_verifies_it(site, sign_in, scripts):
    page = sign_in(scripts=scripts)
    page.get_by_role("link", name="Tables", exact=True).click()
    page.get_by_label("link or player's name").fill(site.server.url + site.invite)
    page.get_by_role("button", name="Search").click()
    expect(page).to_have_url(f"{site.server.url}{LIST}?q={site.story}")
    page.get_by_role("link", name=site.story).click()

    pyramids = page.locator(".board .pile")
    page.get_by_role("link", name="Played Sa1").click()
    expect(pyramids).to_have_count(1)
    page.get_by_role("link", name="Next entry").click()
    expect(pyramids).to_have_count(2)
    expect(page.locator(".timeline [aria-current]")).to_contain_text("Sb1")
    expect(page.locator(".timeline [aria-current]")).to_be_in_viewport()
    page.get_by_role("link", name="Latest entry").click()
    expect(page.locator(".timeline [aria-current]")).to_contain_text("The rematch started")

    page.get_by_role("button", name="Verify").click()
    expect(page.get_by_text("1 table verified")).to_be_visible()
    assert site.invite.rpartition("/")[2] not in site.server.log


def test_a_live_games_page_follows_the_game(site, sign_in):
    page = sign_in(f"{LIST}{site.live}/change/")
    page.get_by_role("navigation", name="Seen by").get_by_role("link", name="Blue").click()
    expect(page.locator(".board")).to_have_attribute("data-facing", "180")
    expect(page.get_by_text("Secret until it is revealed")).to_be_visible()
    assert "Cd4" not in page.content()
    page.evaluate("window.neverReloaded = true")

    Visitor(site.server.url, site.cookies).post(f"/t/{site.live}", turn=site.turn, move="d2")
    expect(page.locator(".timeline [aria-current]")).to_contain_text("d7,Cd4")
    expect(page.locator(".timeline [aria-current]")).to_be_in_viewport()
    expect(page.locator(".board")).to_have_attribute("data-facing", "180")
    assert page.evaluate("window.neverReloaded")


def test_a_guest_is_found_renamed_in_an_open_tab_and_hidden_once(site, sign_in, new_page):
    watcher = new_page()
    watcher.goto(f"{site.server.url}/t/{site.talk}")
    expect(watcher.locator("body")).to_contain_text("Rude Name")
    page = sign_in(f"{PEOPLE}?q=rude")
    page.get_by_role("link", name="Rude Name").click()
    page.get_by_role("link", name="Rename").click()
    page.get_by_label("New name").fill("Sam")
    page.get_by_label("Reason").fill("A bad name")
    page.get_by_role("button", name="Rename").click()
    expect(page.get_by_text("Renamed Rude Name to Sam")).to_be_visible()
    expect(watcher.locator("body")).not_to_contain_text("Rude Name")

    page.get_by_role("link", name="Hide").click()
    for answer in "Done, and written", "already done":
        page.get_by_label("Reason").fill("Spam")
        page.get_by_role("button", name="Hide").click()
        expect(page.get_by_text(answer)).to_be_visible()
        expect(page.get_by_text("Hid the chat line")).to_have_count(1)
        page.go_back()


def test_a_download_of_several_batches_arrives_whole(sign_in):
    page = sign_in(f"{LIST}?status=over", scripts=False)
    count = int(page.get_by_text("Export all").inner_text().split()[2])
    with page.expect_download() as download:
        page.get_by_role("button", name="Game records").click()
    exported = download.value.path().read_bytes()
    assert exported.count(b"[Game ") == count > 250
    assert next(records.read(exported)).position.outcome


@pytest.mark.parametrize("look", [{"phone": True}, *if_exhaustive({})])
def test_the_pages_are_accessible_and_fit(site, sign_in, new_page, look):
    # To follow the `@import` in Django's forms.css, axe copies that sheet into the page.
    # Its errors, unlike a page's own, come with no address.
    new_page.expect_errors(r"inline style.*\(\)$")
    page = sign_in(**look)
    table = f"{LIST}{site.story}"
    for path in [
        "/admin/",
        f"{LIST}?q=ann&attention=reported",
        f"{LIST}overview/",
        f"{table}/change/",
        f"{table}/moderate/abort/",
        PEOPLE,
        f"{PEOPLE}{site.ann}/change/",
        "/admin/jobs/job/",
    ]:
        page.goto(site.server.url + path)
        audit(page)
