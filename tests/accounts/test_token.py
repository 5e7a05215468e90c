from django.test import Client

from icehouse.people.models import Credential
from tests.accounts.visits import PASSWORD, form_on, register


def make(browser, **form):
    return browser.post("/account/token", form, follow=True).context["token"]


def works(token):
    return (
        Client().get("/api/v1/me", headers={"Authorization": f"Bearer {token}"}).status_code == 200
    )


def test_a_token_survives_a_second_press_and_a_reload_until_it_is_replaced_or_revoked(party, ann):
    form = form_on(ann, "/account")
    token = make(ann, **form)
    assert make(ann, **form) == ann.get("/account/token").context["token"] == token
    assert works(token)
    assert token not in str(list(Credential.objects.values()))
    assert token not in party.client(1).get("/account/token", follow=True).text
    newer = make(ann, **form_on(ann, "/account"))
    assert (works(token), works(newer)) == (False, True)
    ann.post("/account/token/revoke")
    assert not works(newer)
    assert make(ann, **form_on(ann, "/account")) != newer


def test_a_token_ends_with_a_new_password_a_merge_and_a_deletion(party, ann):
    bob, before = party.client(2), make(ann)
    register(ann)
    after, bobs = make(ann), make(bob)
    bob.post("/sign-in", {"username": "ann", "password": PASSWORD, "bring": "on"})
    assert [works(token) for token in (before, bobs, after)] == [False, False, True]
    ann.post("/account/delete", {"password": PASSWORD})
    assert not works(after)
