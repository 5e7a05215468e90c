"""Links that sign in once: a reset's, an admin's, and an installed app's."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from icehouse.accounts import links, resets
from icehouse.lib.refusals import Forbidden
from icehouse.people import credentials
from icehouse.people.models import Credential, CredentialKind, Person
from tests.accounts.visits import form_on, make_link, register, same_browser, seen_as, sign_in, who
from tests.support.tables import Party

NEW = {"new_password1": "a different one", "new_password2": "a different one"}
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) AppleWebKit/605.1.15 Safari/604.1"
MAC_CHROME = (
    "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/537.36 Chrome/140.0 Safari/537.36"
)


def reset_link(browser):
    return resets.path_for(Person.objects.get(pk=who(browser)))


def admins_link(browser):
    return links.for_locked_out(Person.objects.get(pk=who(browser)))


def apps_link(browser, agent=IPHONE):
    return links.start_of_app(browser.get("/account", headers={"User-Agent": agent}).wsgi_request)


@pytest.fixture(params=[reset_link, admins_link, apps_link])
def link(request, ann):
    return request.param(ann)


def test_a_link_works_once_and_only_by_a_post(party, link, client):
    assert ("Are you Ann?" in client.get(link).text, who(client)) == (True, None)
    client.post(link)
    assert who(client) == party[1]
    (late := Client()).get("/")
    assert (late.post(link).status_code, who(late)) == (404, None)


@pytest.mark.parametrize("is_lost", [True, False])
def test_a_second_press_is_let_in_too(link, is_lost):
    browser = Client(enforce_csrf_checks=True)
    form = form_on(browser, link)
    (same_browser(browser) if is_lost else browser).post(link, form)
    assert (browser.post(link, form).status_code, seen_as(browser)) == (302, "Ann")


def test_a_link_never_signs_in_staff(link, client):
    Person.objects.update(is_staff=True)
    assert (client.post(link).status_code, who(client)) == (404, None)


def test_a_link_expires(link, client, monkeypatch):
    later = timezone.now() + (
        timedelta(days=1) if "/app/" in link else timedelta(hours=1, seconds=2)
    )
    monkeypatch.setattr(timezone, "now", lambda: later)
    monkeypatch.setattr(resets.tokens, "_now", lambda: later.astimezone().replace(tzinfo=None))
    assert client.post(link).status_code == 404


def test_a_new_password_ends_every_link(ann, link, client):
    register(ann)
    assert client.post(link, NEW).status_code == 404


@pytest.mark.parametrize("make", [reset_link, admins_link])
def test_the_games_of_the_browser_that_opens_it_can_come(party, ann, make):
    other, link = Party(), make(ann)
    assert "<li>1 game</li>" in other.client(2).get(link).text
    other.client(2).post(link, {"bring": "on"})
    assert other.table.seating[2].person_id == party[1]


def test_a_guest_who_resets_in_their_own_browser_stays(party, ann):
    link = reset_link(ann)
    assert "<li>1 game</li>" not in ann.get(link).text
    ann.post(link, {"bring": "any"})
    assert who(ann) == party.table.seating[1].person_id == party[1]


@pytest.mark.parametrize("has_password", [True, False])
def test_a_reset_shuts_out_other_devices_links_and_tokens(party, ann, client, has_password):
    if has_password:
        register(ann)
        assert (
            client.post(
                reset_link(ann), {"new_password1": "short", "new_password2": "short"}
            ).status_code
            == 422
        )
    device, token = make_link(ann), ann.post("/account/token", follow=True).context["token"]
    client.post(reset_link(ann), NEW)
    assert (who(client), who(ann)) == (party[1], None)
    assert credentials.find(CredentialKind.PERSONAL_TOKEN, token) is None
    assert Client().get(device).status_code == 404
    assert (sign_in(Client(), password=NEW["new_password1"]).status_code == 302) == has_password


def test_only_an_admins_link_waives_the_old_password(ann, client):
    register(ann)
    (app := Client()).get("/")
    twin = same_browser(app)
    app.post(link := apps_link(ann))
    assert app.post("/account/password", NEW).status_code == 422
    assert twin.post(link.replace("/app/", "/once/")).status_code == 404
    client.post(admins_link(ann))
    assert client.post("/account/password", NEW).status_code == 302
    assert "Current password" in client.get("/account").text


def test_a_newer_link_from_an_admin_replaces_the_older_and_none_is_made_for_staff(ann, client):
    older, _newer = admins_link(ann), admins_link(ann)
    assert client.get(older).status_code == 404
    Person.objects.update(is_staff=True)
    with pytest.raises(Forbidden):
        admins_link(ann)


def test_only_apples_engine_is_given_a_link_and_always_the_same(ann, client):
    assert (apps_link(ann, MAC_CHROME), apps_link(client)) == ("/", "/")
    assert (apps_link(ann), Credential.objects.count()) == (apps_link(ann), 1)


def test_an_app_starts_at_home_once_its_link_is_spent_or_its_browser_signs_out(ann, client):
    client.post(link := apps_link(ann))
    assert client.get(link).url == "/"
    link = apps_link(ann)
    ann.post("/sign-out")
    assert "add the site to your home screen again" in Client().get(link, follow=True).text


def test_an_app_installed_from_a_linked_browser_ends_with_the_link(party, ann, client):
    (phone := Client()).post(make_link(ann))
    client.post(apps_link(phone))
    assert who(client) == party[1]
    ann.post("/account/link/revoke")
    assert who(client) is None
