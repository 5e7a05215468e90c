"""The ways in: the admin's links, and members' own invites."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client
from django.utils import timezone

from icehouse.admissions import links, selectors
from icehouse.admissions.models import Admission, Link
from icehouse.people.models import Person
from tests.staff.admins import signed_in, staff

JSON = "application/json"


def come_in(path, **fields):
    browser = Client()
    return browser, browser.post(path, {"name": "Cat"} | fields)


def test_a_class_gets_in_from_one_link_at_one_address(site, rate_limits):
    made = site.admin.post("/admin/admission/", {"label": "5 <b>", "uses": 30, "days": 1})
    page = site.admin.get(made.url).text
    path = re.search(r"/invite/\w+", page)[0]
    assert 'class="qr"' in page
    browsers = [Client() for _ in range(30)]
    offered = [each.get(path).context["name"] for each in browsers]  # All scan it at once.
    for browser, name in zip(browsers, offered, strict=True):
        assert browser.post(path, {"name": name}).url == "/"
        assert browser.get("/lobby").status_code == 200
    assert browsers[0].get(path).url == "/"

    late = Client().get(path)
    assert late.status_code == 403
    assert "as many people as it may" in late.text
    listed = site.admin.get(made.url)
    assert len({row.name for row in listed.context["rows"]}) == 30
    assert "Used: 30 of 30" in listed.text
    assert "By the link 5 &lt;b&gt;" in site.admin.get("/admin/admission/people/admitted/").text


def test_a_dead_link_names_its_cause(site, time_machine):
    def cause(path):
        _browser, answer = come_in(path)
        assert answer.status_code == 403
        return answer.text

    assert "cut short" in cause(site.link.path[:-1])
    assert "cut short" in cause("/invite/é%00")
    stayer, _answer = come_in(site.link.path)
    time_machine.move_to(timezone.now() + timedelta(days=7, seconds=1))
    assert "has expired" in cause(site.link.path)
    for _twice in range(2):
        site.admin.post(f"/admin/admission/links/{site.link.pk}/revoke/")
    assert "has revoked" in cause(site.link.path)
    assert stayer.get("/").status_code == 200
    assert site.admin.get("/admin/acts/").text.count("Revoked a link that admitted people") == 1


def test_a_link_opens_as_people_paste_it(site):
    secret = site.link.path.rpartition("/")[2]
    for typed in f"{secret}.", f"{secret}/", f"{secret})", secret.upper():
        assert Client().get(f"/invite/{typed}", follow=True).status_code == 200
    for given in f" {secret}\n", f"https://games.example.org/invite/{secret}":
        made = Client().post("/api/v1/people", {"name": "Bot", "invite": given}, JSON)
        token = {"Authorization": f"Bearer {made.json()['token']}"}
        assert Client().get("/api/v1/me", headers=token).json()["name"] == "Bot"
    spent = Client().post("/api/v1/people", {"name": "Bot", "invite": secret}, JSON)
    assert spent.status_code == 403
    assert "as many people" in spent.json()["error"]


def test_only_coming_in_uses_a_link(site):
    assert Client().get(site.link.path).status_code == 200
    assert site.playing.client(1).post(site.link.path).url == "/"
    _browser, refused = come_in(site.link.path, name="W" * 41)
    assert refused.status_code == 422
    assert "W" * 41 in refused.text
    secret = site.link.path.rpartition("/")[2]
    unseen = {"name": "\u200b", "invite": secret}
    assert Client().post("/api/v1/people", unseen, JSON).status_code == 422
    assert Link.objects.get().used == 0


def press_twice(path):
    """The first answer is lost. Returns the browser that got the second."""
    first, second = Client(), Client()
    first.get(path)
    second.cookies.load({name: cookie.value for name, cookie in first.cookies.items()})
    for browser in first, second:
        assert browser.post(path, {"name": "Cat", "form_id": "1"}).status_code == 302
    return second


def test_a_second_press_is_not_shut_out_by_the_first(site, boss):
    site.admin.post("/admin/admission/members/", {"admit": "on"})
    for path in links.make(boss, 1, 1).path, site.waiting.table.invite_path:
        assert press_twice(path).get("/").status_code == 200
    assert Person.objects.filter(name="Cat").count() == 2


@pytest.mark.django_db(transaction=True)
def test_those_who_race_get_no_more_than_its_uses(site):
    def race(_number):
        try:
            return come_in(site.link.path)[1].status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        assert sorted(pool.map(race, range(6))) == [302, 302, 403, 403, 403, 403]
    assert Person.objects.filter(name="Cat").count() == Link.objects.get().used == 2


def test_members_invites_admit_only_once_the_owner_says_so(site):
    paths = [site.waiting.table.invite_path, site.event.club.invite_path, site.event.invite_path]
    for path in paths:
        assert Client().get(path).status_code == come_in(path)[1].status_code == 401
    card = partial(site.waiting.client(1).get, f"/t/{site.waiting.id}")
    assert "Only people who are admitted" in card().text
    moderator = Client()
    moderator.force_login(mod := staff("mod"))
    mod.user_permissions.add(mod.user_permissions.model.objects.get(codename="change_table"))
    assert moderator.get("/admin/admission/").status_code == 200
    assert moderator.post("/admin/admission/members/", {"admit": "on"}).status_code == 403

    site.admin.post("/admin/admission/members/", {"admit": "on"})
    assert "Only people who are admitted" not in card().text
    assert "can bring someone in" in Client().get("/privacy").text
    for path in paths:
        assert Client().get(path[:-1]).status_code == 401
        page = Client().get(path)
        assert page.status_code == 200
        for used in re.findall(r'(?:src|srcset|href)="(/(?!static/)[^"]+)"', page.text):
            assert Client().get(used).status_code == 200, used
        browser, joined = come_in(path)
        assert browser.get(joined.url).status_code == 200
    assert site.waiting.table.seat_of(Admission.objects.get(way="table").person_id)
    assert Admission.objects.filter(club=site.event.club).count() == 2
    assert not selectors.already_known().filter(name="Cat").exists()
    assert Client().get(paths[0]).status_code == 401  # Its game has begun.

    site.admin.post("/admin/admission/members/", {"admit": "off"})
    assert Client().get(paths[1]).status_code == 401


def test_a_seat_open_to_anyone_admits_no_stranger_but_its_invite_admits_a_program(site):
    site.admin.post("/admin/admission/members/", {"admit": "on"})
    table = site.waiting.table
    type(table).objects.filter(pk=table.pk).update(open_to_anyone=True)
    assert come_in(f"/t/{table.id}/join")[1].status_code == 401
    assert come_in(f"/join/{table.id}/guess")[1].status_code == 401
    seats = f"/api/v1/tables/{table.id}/seats"
    assert Client().post(seats, {"invite": "guess"}, JSON).status_code == 401
    assert Client().post(seats, {"invite": table.invite}, JSON).status_code == 201


def test_the_command_prints_a_link(site, settings):
    settings.PUBLIC_URL, printed = "https://games.example.org", StringIO()
    call_command("invite", "--uses", "1", "--days", "2", stdout=printed)
    path = printed.getvalue().strip().removeprefix(settings.PUBLIC_URL)
    assert [come_in(path)[1].status_code for _ in range(2)] == [302, 403]
    assert Link.objects.get(uses=1).expires_at - timezone.now() > timedelta(days=1, hours=23)
    with pytest.raises(CommandError, match="--uses must be from 1 to 10000"):
        call_command("invite", "--uses", "0")


def test_who_came_by_a_link_outlives_a_sign_in_and_a_deletion_gives_no_use_back(site):
    account = Person.objects.create_user("dee", password="a long password")
    browser, _answer = come_in(site.link.path)
    browser.post("/sign-in", {"username": "dee", "password": "a long password", "bring": "on"})
    assert site.link.admissions.get().person == account
    gone = browser.post("/account/delete", {"password": "a long password"}, follow=True)
    assert gone.status_code == 401
    assert "Your identity is deleted" in gone.text
    assert (site.link.admissions.count(), Link.objects.get().used) == (0, 1)


def test_an_open_site_ignores_invites(boss):
    assert Client().get(links.make(boss, 1, 1).path).url == "/"
    assert Client().post("/api/v1/people", {"name": "Bot", "invite": "x"}, JSON).status_code == 201


def test_an_owner_who_loses_the_setting_is_told(site, settings, boss):
    come_in(site.link.path)
    for is_stated in False, True:
        settings.IS_INVITED, settings.ACCESS_IS_STATED = False, is_stated
        assert ("now open to anyone" in signed_in(boss).get("/admin/").text) != is_stated
