import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from icehouse.people.models import Credential, Person
from tests.accounts.visits import make_link, register, sign_in, who
from tests.support.tables import Party


def test_only_a_post_with_the_forms_token_signs_in(party, ann, client):
    link = make_link(ann)
    page = client.get(link)
    assert "Are you Ann?" in page.text
    assert "no-store" in page.headers["Cache-Control"]
    assert who(client) is None
    assert Client(enforce_csrf_checks=True).post(link).status_code == 403
    client.post(link)
    assert who(client) == who(ann) == party[1]


def test_the_secret_is_stored_nowhere(ann):
    secret = make_link(ann).rpartition("/")[2]
    stored = [*Credential.objects.values(), *(each.get_decoded() for each in Session.objects.all())]
    assert secret not in str(stored) + ann.get("/account").text


def test_revoking_signs_out_just_the_browsers_that_came_by_any_link(party, ann):
    register(ann)
    phone, tablet, by_password = Client(), Party().client(1), Client()
    sign_in(by_password)
    phone.post(first := make_link(ann))
    tablet.post(second := make_link(phone))
    assert Client().post(first).status_code == 404
    assert who(phone) == who(tablet) == party[1]
    assert "2 other browsers" in ann.get("/account").text
    ann.post("/account/link/revoke")
    assert [who(each) for each in (ann, by_password, phone, tablet)] == [party[1]] * 2 + [None] * 2
    assert Client().post(second).status_code == 404


def test_a_browser_that_came_by_the_link_may_revoke_it_and_stay(party, ann, client):
    client.post(make_link(ann))
    client.post("/account/link/revoke")
    assert who(client) == who(ann) == party[1]


def test_opening_ones_own_link_does_not_tie_the_browser_to_it(party, ann, client):
    link = make_link(ann)
    ann.post(link)
    client.post(link)
    client.post("/account/link/revoke")
    assert who(ann) == party[1]


def test_a_link_never_opens_the_admin(ann, client):
    link = make_link(ann)
    Person.objects.update(is_staff=True)
    assert client.post(link).status_code == 404
    assert ann.post("/account/link").status_code == 403


@pytest.mark.parametrize("secret", ["wrong", "f" * 5000], ids=["wrong", "long"])
def test_a_wrong_link_says_what_to_do(client, db, secret):
    page = client.get(f"/device/{secret}")
    assert (page.status_code, "Make a new one" in page.text) == (404, True)


@pytest.mark.parametrize("stuck", [")", ".", "/", ")."])
def test_a_link_opens_with_punctuation_stuck_to_it(ann, client, stuck):
    assert "Are you Ann?" in client.get(make_link(ann) + stuck, follow=True).text


def test_only_the_browser_that_made_a_link_shows_it_again_and_only_while_it_stands(ann, client):
    client.post(link := make_link(ann))
    assert link in ann.get("/account/link").text
    assert link not in client.get("/account/link", follow=True).text
    ann.post("/account/link/revoke")
    assert link not in ann.get("/account/link", follow=True).text
    assert link not in ann.post("/account/link", follow=True).text
    assert Client().get(link).status_code == 404
