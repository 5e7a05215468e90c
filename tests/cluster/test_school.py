"""A school's site on PostgreSQL and Redis, whose two pupils are on different processes."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.support.pages import post, reopen
from tests.support.servers import Server

PASSWORD = "a long password"


@pytest.fixture
def school(postgres, redis):
    shared = {
        "DATABASE_URL": postgres.new_database(),
        "REDIS_URL": redis.url,
        "ICEHOUSE_SECRET_KEY": "k" * 50,
        "ICEHOUSE_ACCESS": "invited",
        "ICEHOUSE_CHAT": "phrases",
    }
    with Server(**shared) as first, Server("--no-worker", **shared) as second:
        first.manage(
            "createsuperuser", "--noinput", "--username=boss", DJANGO_SUPERUSER_PASSWORD=PASSWORD
        )
        yield first, second


def test_a_lesson_from_the_link_to_an_erasure(school, new_page):
    new_page.expect_errors("status of 40[13]")
    one, two = (site.url for site in school)
    link = "/invite/" + school[0].manage("invite").stdout.strip().rpartition("/")[2]
    teacher, ann, bob = new_page(), new_page(phone=True), new_page(phone=True, locale="fr")
    post(teacher, f"{one}/admin/login/", username="boss", password=PASSWORD)
    post(ann, one + link, name="Bold Otter")
    post(bob, two + link, name="Calm Heron")
    ann.goto(post(ann, f"{one}/new/ambush", seat="1").url)
    table = ann.url.removeprefix(one)
    post(bob, ann.get_by_label("Invite link").input_value().replace(one, two))
    reopen(ann, one + table)
    reopen(bob, two + table)

    ann.get_by_role("button", name="Good luck!").click()
    expect(bob.locator(".chat__text")).to_contain_text(["Bonne chance"])
    banner = {"action": "banner", "text": "Five minutes left", "time_zone": "UTC"}
    post(teacher, f"{one}/admin/announcements/", **banner)
    expect(bob.get_by_text("Five minutes left", exact=True)).to_be_visible()

    with ZipFile(BytesIO(ann.request.get(f"{one}/account/export").body())) as archive:
        kept = json.loads(archive.read("person.json"))
    assert (len(kept["chat"]), len(kept["admissions"])) == (1, 1)
    ann.goto(f"{one}/account/delete")
    ann.locator("main .button--danger").click()
    expect(ann.get_by_role("heading")).to_have_text("This site is by invitation")
    expect(bob.locator(".chat__text")).to_have_count(0)

    everyone = {"action": "expel:all", "up_to": 100, "reason": "The term is over"}
    post(teacher, f"{one}/admin/admission/people/admitted/", **everyone)
    expect(bob.get_by_role("alert")).to_contain_text("The term is over")
