from django.test import Client

from icehouse.people.models import Person
from icehouse.tables.models import Status
from icehouse.tables.services import chat
from tests.accounts.visits import PASSWORD, make_link, register, sign_in, who


def test_a_guest_is_warned_before_signing_out(ann):
    assert 'href="/sign-out"' in ann.get("/account").text
    assert "<li>1 game</li>" in ann.get("/sign-out").text
    ann.post("/sign-out")
    assert who(ann) is None


def test_deleting_resigns_and_leaves_the_games_anonymous(party, ann, client):
    ann.post("/account/name", {"name": "Annabel"})
    chat.speak(party.id, party.people[1], "Good luck")
    client.post(link := make_link(ann))
    ann.post("/account/delete")
    assert (who(ann), who(client), Client().get(link).status_code) == (None, None, 404)
    assert (party.table.status, party.table.winners) == (Status.OVER, [2])
    for address in ("/t/{}", "/api/v1/tables/{}", "/api/v1/tables/{}/record"):
        text = party.client(2).get(address.format(party.id)).text
        assert ("Anonymous" in text, "Annabel" in text) == (True, False)


def test_deleting_an_account_needs_its_password_and_frees_its_username(party, ann):
    register(ann)
    assert ann.post("/account/delete", {"password": "wrong"}).status_code == 422
    assert party.table.status == Status.PLAYING
    ann.post("/account/delete", {"password": PASSWORD})
    person = Person.objects.get(pk=party[1])
    assert (person.name, person.is_active, person.has_usable_password()) == ("", False, False)
    assert sign_in(Client()).status_code == 422
    assert register(party.client(2), "ann").status_code == 302


def test_the_only_superuser_cannot_delete_their_identity(party, ann):
    Person.objects.filter(pk=party[1]).update(is_staff=True, is_superuser=True)
    assert "only superuser" in ann.post("/account/delete").text
    assert who(ann) == party[1]
    Person.objects.update(is_staff=True, is_superuser=True)
    ann.post("/account/delete")
    assert who(ann) is None
