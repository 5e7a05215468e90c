"""Every address is shut to a stranger, unless it is named here."""

import json
import re

import pytest
from channels.db import database_sync_to_async as db
from channels.testing import WebsocketCommunicator
from django.core import signing
from django.http import HttpResponse
from django.test import Client
from django.urls import URLResolver, get_resolver, path, resolve
from django.utils import timezone

from icehouse.accounts import resets
from icehouse.admissions import expulsions
from icehouse.asgi import application
from icehouse.live.hub import hub
from icehouse.notices.mail import marks
from icehouse.notices.mail.digests import UNSUBSCRIBE_SALT
from icehouse.notices.models import Address
from icehouse.people import credentials, tokens
from icehouse.people.models import CredentialKind, Person
from icehouse.routing import SOCKETS
from icehouse.urls import urlpatterns as site_patterns
from tests.support.tabs import ORIGIN, PATIENCE

#: By method. Those that take a secret show nothing without it.
OPEN = {
    "GET POST": r"""
        accounts:(sign_in|forgotten|device|app|once|mailed|reset) | admin:login
        | pages:(about|privacy)
        | notices:(confirm|unsubscribe) | hosting:health""",
    "POST": r"accounts:sign_out | set_language | hosting:probe",  # The last with 405.
}
#: Ungated, but they answer 403 to a wrong secret.
OWN_REFUSALS = "admissions:enter | hosting:probe"
urlpatterns = [path("brand-new", lambda request: HttpResponse("secret")), *site_patterns]


def routes(patterns, start=""):
    for each in patterns:
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, start + str(each.pattern))
        else:
            yield start + str(each.pattern)


def filled(route, site):
    """An address of this route at which there really is something, where there can be."""
    table, person = site.playing.id, site.playing.people[1]
    known = {
        **dict.fromkeys(["table_id", "source_id"], table),
        **dict.fromkeys(["game", "key"], "ambush"),
        "public_id": person.public_id,
        "club_id": site.event.club_id,
        "event_id": site.event.pk,
    }
    route = re.sub(r"\^?\(\?P<\w+>[^)]*\)|\$", lambda m: "" if m[0] == "$" else "tables", route)
    return "/" + re.sub(r"<(?:\w+:)?(\w+)>", lambda m: known.get(m[1], "1"), route)


def outsider(site, who):
    if who == "a stranger":
        return Client()
    person = site.playing.people[2]
    if who == "an expelled browser":
        client = site.playing.client(2)
    else:
        client = site.playing.client(1)  # Not even a member's cookie lets the token in.
        client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {tokens.issue(person)}"
    expulsions.expel(Person.objects.get(username="boss"), "Rude", [person.pk])
    return client


@pytest.mark.parametrize("who", ["a stranger", "an expelled browser", "an expelled program"])
def test_every_route_is_shut_unless_it_is_named(site, who):
    client, people, found = outsider(site, who), Person.objects.count(), set()
    addresses = {filled(route, site) for route in routes(get_resolver().url_patterns)}
    assert len(addresses) > 130
    for address in sorted(addresses):
        name = resolve(address).view_name
        for method in "GET", "POST", "PUT", "DELETE":
            if method != "GET" and name == "accounts:sign_out":
                answer = Client().generic(method, address)  # It must stay who it is.
            else:
                answer = client.generic(method, address)
            assert "private" in answer["Cache-Control"]
            assert not re.search(r"\b(Ann|Cup)\b|data-panel", answer.text), address
            if answer.status_code not in (401, 403) and method in ("GET", "POST"):
                found.add((method, name))
            elif answer.status_code not in (401, 403):
                assert re.fullmatch(f"{OPEN['GET POST']} | {OWN_REFUSALS}", name, re.X), address
    assert found == {
        (method, name)
        for methods, pattern in OPEN.items()
        for method in methods.split()
        for name in (resolve(address).view_name for address in addresses)
        if re.fullmatch(pattern, name, re.X)
    }
    assert Person.objects.count() == people


def test_a_new_route_is_shut(site, settings):
    settings.ROOT_URLCONF = __name__
    assert Client().get("/brand-new").status_code == 401
    assert site.playing.client(1).get("/brand-new").text == "secret"


async def first_message(address, **headers):
    sent = {"host": "localhost", "origin": ORIGIN, **headers}
    socket = WebsocketCommunicator(
        application, address, [(name.encode(), value.encode()) for name, value in sent.items()]
    )
    await socket.connect(PATIENCE)
    message = json.loads(await socket.receive_from(PATIENCE))
    if "error" in message:
        assert (await socket.receive_output(PATIENCE))["code"] == 4000 + message["code"]
    await socket.disconnect(timeout=PATIENCE)
    return message


def proofs(party, seat):
    jar = party.client(seat).cookies
    return {
        "cookie": "; ".join(f"{name}={cookie.value}" for name, cookie in jar.items()),
        "authorization": f"Bearer {tokens.issue(party.people[seat])}",
    }


@pytest.mark.django_db(transaction=True)
async def test_every_socket_is_shut(site, boss):
    member, expelled = [await db(proofs)(site.playing, seat) for seat in (1, 2)]
    await db(expulsions.expel)(boss, "Rude", [site.playing[2]])
    try:
        for each in SOCKETS:
            address = f"{filled(str(each.pattern), site)}?table={site.playing.id}"
            assert (await first_message(address))["code"] == 401
            if "embed" in address:  # It asks nobody who they are.
                assert (await first_message(address, **member))["code"] == 401
                continue
            assert (await first_message(address, **expelled))["code"] == 403
            assert "error" not in await first_message(address, **member)
    finally:
        hub.stop()
        await db(lambda: None)()


def test_the_door_does_not_tell_what_exists_and_leads_back_after_signing_in(site):
    there = Client().get(f"/t/{site.playing.id}")
    assert there.status_code == Client().get("/t/nowhere").status_code == 401
    assert f'href="/sign-in?next=/t/{site.playing.id}"' in there.text
    assert 'href="/admin/login/?next=/admin/cases/"' in Client().get("/admin/cases/").text
    assert Client().get("/", headers={"Accept": "application/json"}).json()["code"] == 401
    refused = Client().get(f"/api/v1/tables/{site.playing.id}")
    assert refused["WWW-Authenticate"] == "Bearer"
    assert "by invitation" in refused.json()["error"]


def test_everyone_already_known_is_admitted_by_every_way_in(site):
    ann = site.playing.people[1]
    assert site.playing.client(1).get("/lobby").status_code == 200
    account = Person.objects.create_user("cat", password="a long password")
    address = Address.objects.create(
        person=account, email="c@example.org", is_verified=True, next_mail_at=timezone.now()
    )
    for way, fields in (
        (
            resets.path_for(account),
            dict.fromkeys(["new_password1", "new_password2"], "so novel"),
        ),
        ("/sign-in", {"username": "cat", "password": "so novel"}),
        (f"/device/{credentials.issue(CredentialKind.DEVICE_LINK, ann)}", {}),
        (f"/device/once/{credentials.issue(CredentialKind.SIGN_IN_LINK, ann)}", {}),
    ):
        browser = Client()
        assert browser.get(way).status_code == 200
        assert browser.post(way, fields, follow=True).status_code == 200
        assert browser.get("/lobby").status_code == 200, way
    seat = f"/t/{site.playing.id}/seat?token="
    assert Client().get(seat + marks.mark(address, site.playing.id)).status_code == 200
    assert Client().get(seat + marks.mark(address, site.waiting.id)).status_code == 401
    stop = signing.Signer(salt=UNSUBSCRIBE_SALT).sign(str(address.pk))
    assert Client().post(f"/unsubscribe/{stop}/").status_code == 200


def test_a_token_lets_its_owner_watch_and_play_but_makes_nobody_new(site):
    table, people = f"/api/v1/tables/{site.playing.id}", Person.objects.count()
    watcher = Client(headers={"Authorization": f"Bearer {tokens.issue(site.waiting.people[1])}"})
    assert watcher.get(table).json()["turn"] == site.playing.table.turn
    assert watcher.get(f"/replay/{site.playing.id}.ice").status_code == 200
    seat_token = credentials.issue(CredentialKind.SEAT_TOKEN, site.playing.people[1])
    seated = Client(headers={"Authorization": f"Bearer {seat_token}"})
    move = {"turn": site.playing.table.turn, "move": "Sf6"}
    assert seated.post(f"{table}/moves", move, "application/json").status_code == 200

    for client in seated, site.playing.client(1):
        for route, body in (
            ("tables", {"game": "ambush"}),
            ("people", {"name": "Eve"}),
            (f"tables/{site.waiting.id}/seats", {"invite": site.waiting.table.invite}),
        ):
            assert client.post(f"/api/v1/{route}", body, "application/json").status_code == 401
    assert watcher.post("/account/name", {"name": "Eve"}).status_code == 401
    assert Person.objects.count() == people
