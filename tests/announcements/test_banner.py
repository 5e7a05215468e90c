"""The banner, from the admin's form to fresh pages and open ones."""

import re
from datetime import UTC, datetime

import pytest
from channels.db import database_sync_to_async as db
from django.db import OperationalError, connection
from django.template.loader import render_to_string
from django.test import Client

from icehouse.announcements.models import TOPIC, Announcement
from icehouse.announcements.selectors import current_banner
from icehouse.lib.topics import topics_changed
from tests.staff.admins import plain, signed_in, staff
from tests.support.tabs import panels_of, tabs

PAGE = "/admin/announcements/"
NOW = datetime(2031, 3, 20, 12, 0, tzinfo=UTC)


@pytest.fixture(autouse=True)
def _spring(time_machine):
    time_machine.move_to(NOW)


def dismiss(client):
    key = re.search(r'name="keys" value="(\w+)"', client.get("/learn").text)[1]
    return client.post("/announcements/dismiss", {"keys": key, "next": "/learn"})


def test_a_page_with_no_banner_loads_nothing_for_it(client, db, django_assert_num_queries):
    with django_assert_num_queries(1):
        page = client.get("/learn/ambush/rules").text
    assert "announcements:" in panels_of(page)
    assert not re.search(r"/static/\S*announcements", page)


def test_a_stranger_reads_it_as_text_with_its_time(announce, client):
    announce("banner", text="<b>New</b>\n disks", happens_at="2031-03-21T20:00")
    for path in ("/", "/nowhere"):
        assert "Fri 21 Mar, 20:00 UTC · <b>New</b> disks" in plain(client.get(path).text)
    assert "ven 21 " in client.get("/", headers={"Accept-Language": "fr"}).text


def test_one_with_no_date_says_when_it_was_posted_and_lasts_a_day(announce, client):
    announce("banner", text="Hello")
    assert "Hello Posted Thu 20 Mar, 12:00 UTC" in plain(client.get("/").text)
    assert current_banner().ends_at == NOW.replace(day=21)


def test_times_are_typed_and_shown_again_in_the_admins_zone(announce):
    assert "data-own-zone" in announce.client.get(PAGE).text
    announce("banner", text="Hello", happens_at="2031-04-02T20:00", time_zone="Europe/Warsaw")
    assert current_banner().happens_at == datetime(2031, 4, 2, 18, 0, tzinfo=UTC)
    form = announce.client.get(PAGE).text
    assert re.findall(r'value="(2031.*?)"', form) == ["2031-04-02T20:00", "2031-04-02T22:00"]
    assert '"Europe/Warsaw" selected' in form
    assert "data-own-zone" not in form


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"ends_at": "2031-03-20T12:30", "time_zone": "Europe/Paris"}, "ended already"),
        ({"happens_at": "2031-03-22T10:00", "ends_at": "2031-03-21T10:00"}, "before its date"),
        ({"happens_at": "9999-12-31T23:59"}, "90 days ahead"),
        ({"happens_at": "0001-01-01T00:00", "time_zone": "Asia/Tokyo"}, "ended already"),
        ({"happens_at": "2031-03-30T02:30", "time_zone": "Europe/Paris"}, "may not exist"),
        ({"happens_at": "tonight"}, "valid date"),
        ({"time_zone": "../Mars"}, "valid choice"),
        ({"text": "Hello" * 33}, "at most 160"),
        ({"text": "\u2800"}, "needs some text"),
    ],
)
def test_a_wrong_form_names_the_cause_and_keeps_what_was_typed(announce, fields, cause):
    fields = {"text": "Hello"} | fields
    page = announce("banner", **fields).text
    assert cause in plain(page)
    assert f"{fields['text']}</textarea>" in page
    assert not Announcement.objects.exists()


def test_a_dismissal_holds_until_the_banner_says_something_else(announce, client):
    announce("banner", text="Hello")
    assert dismiss(client).url == "/learn"
    announce("banner", text="Hello", ends_at="2031-03-25T10:00")
    assert "Hello" not in client.get("/").text
    assert "Hello" in Client().get("/").text
    announce("pause")
    dismiss(client)
    assert "<site-announcement" not in client.get("/").text
    announce("banner", text="Hello again")
    page = client.get("/").text
    assert ("Hello again" in page, "Maintenance" in page) == (True, False)


def test_a_dismissal_leads_to_no_other_site(client, db):
    assert client.post("/announcements/dismiss", {"next": "//example.org"}).url == "/"


def test_each_act_is_logged_once_and_the_admins_home_says_what_stands(announce):
    for text in ("Hello", "Hello", "Goodbye"):
        announce("banner", text=text)
    assert "Goodbye" in announce.client.get("/admin/").text
    for action in ("remove", "remove", "pause", "pause"):
        announce(action, form_id=action)
    home = plain(announce.client.get("/admin/").text)
    assert "paused until Thu 20 Mar, 13:00 UTC" in home
    assert "Goodbye" not in home
    announce("resume")
    announce("resume")
    assert [
        (act.text, act.reason) for act in announce.client.get("/admin/acts/").context["acts"]
    ] == [
        ("Let new live games start again", ""),
        ("Paused new live games for 60 min", "An upgrade"),
        ("Removed the banner", ""),
        ("Changed the banner to “Goodbye”", ""),
        ("Put up the banner “Hello”", ""),
    ]


def test_a_reviewer_cannot_announce(db):
    reviewer = signed_in(staff("reviewer", group="Reviewers"))
    assert reviewer.post(PAGE, {"action": "pause", "minutes": 60, "reason": "x"}).status_code == 403
    assert PAGE not in reviewer.get("/admin/").text


def test_someone_who_is_shut_out_gets_no_banner_and_no_socket(announce, client):
    announce("banner", text="Hello")
    request = client.get("/").wsgi_request
    assert "Hello" in render_to_string("404.html", request=request)
    request.is_shut_out = True
    page = render_to_string("404.html", request=request)
    assert ("Hello" in page, panels_of(page)) == (False, [])


def test_an_error_page_is_drawn_without_the_database(client, db):
    def fail(*_query):
        raise OperationalError

    with connection.execute_wrapper(fail):
        assert client.get("/nowhere").status_code == 404
        assert panels_of(render_to_string("500.html")) == []


def test_its_end_is_announced_and_needs_no_worker_in_a_fresh_page(work, announce, time_machine):
    announce("banner", text="Hello", ends_at="2031-03-20T12:05")
    announce("banner", text="Hello", ends_at="2031-03-20T12:10")
    heard = []

    def hear(topics, **_signal):
        heard.extend(topics)

    topics_changed.connect(hear)
    work(9 * 60)
    assert ("Hello" in Client().get("/").text, heard) == (True, [])
    time_machine.shift(2 * 60)
    assert "Hello" not in Client().get("/").text
    work()
    assert heard == [TOPIC]


async def test_an_open_page_gets_it_in_its_own_language_unless_it_was_dismissed(
    transactional_db, announce, client
):
    await db(announce)("banner", text="Hello")
    await db(dismiss)(client)
    (name,) = [n for n in panels_of((await db(client.get)("/")).text) if "announcements" in n]
    async with tabs() as new_tab:
        tab = await (await new_tab(language="fr")).follow(name)
        assert await tab.next_with("panels", name) == {"announcements": ""}
        await db(announce)("banner", text="Bonjour")
        html = await tab.next_with("panels", name, "announcements")
        assert "Bonjour Publié" in plain(html)
        await db(announce)("remove")
        assert await tab.next_with("panels", name, "announcements") == ""
