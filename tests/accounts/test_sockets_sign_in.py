"""A socket is told of every way in which its sign-in ends."""

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from icehouse.people.models import Person
from icehouse.people.sessions import identify, lapsed
from tests.accounts.visits import change_password, make_link, register, sign_in

ENDINGS = {
    "signing out": lambda phone, ann: phone.post("/sign-out"),
    "signing in as another": lambda phone, ann: sign_in(phone, "bob"),
    "a new password here": lambda phone, ann: register(phone),
    "a new password elsewhere": lambda phone, ann: change_password(ann),
    "a revoked link": lambda phone, ann: ann.post("/account/link/revoke"),
    "a merge": lambda phone, ann: sign_in(ann, "bob", bring="on"),
    "deletion": lambda phone, ann: ann.post("/account/delete"),
    "expiry": lambda phone, ann: Session.objects.update(expire_date=timezone.now()),
    "deactivation": lambda phone, ann: Person.objects.update(is_active=False),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_sign_in_lapses(party, ann, ending):
    register(party.client(2), "bob")
    (phone := Client()).post(make_link(ann))
    header = "; ".join(f"{name}={cookie.value}" for name, cookie in phone.cookies.items())
    known = identify(header)
    assert (known.person_id, lapsed([known])) == (party[1], set())
    ENDINGS[ending](phone, ann)
    assert (lapsed([known]), identify(header)) == ({known}, None)
