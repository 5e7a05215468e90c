import re

import pytest
from django.test import Client
from django.utils import translation

from icehouse.accounts import services as accounts
from icehouse.cases import sanctions
from icehouse.people.guests import new_guest
from icehouse.people.models import Person
from icehouse.people.names import friendly_name, may_have, suggestions
from icehouse.tables.services import chat, typed_names
from tests.clubs.nights import Night
from tests.rivals.games import client_of
from tests.staff.admins import PEOPLE, signed_in, staff
from tests.support.tables import Party

pytestmark = pytest.mark.django_db


@pytest.fixture
def restart(settings):
    def restart(mode):
        settings.CHAT = mode
        typed_names.follow_setting()

    return restart


def choices(page):
    assert not re.search(r'<input[^>]* name="name"', page.text)
    field = re.search(r'<select id="name".*?</select>', page.text, re.S)[0]
    return re.findall(r'<option value="(.*?)"', field)


def name_of(person):
    return Person.objects.get(pk=person.pk).name


def test_every_form_offers_a_choice_and_takes_nothing_else(restart):
    party, night = Party(present=1), Night(size=1)
    restart("phrases")
    forms = [party.table.invite_path, night.club.invite_path, night.event.invite_path]
    forms += ["/new/ambush", "/events/new", f"/p/{night.organiser.public_id}/challenge"]
    for shown, posted in [*zip(forms, forms, strict=True), ("/account", "/account/name")]:
        client = Client()
        offered = choices(client.get(shown))
        assert len(set(offered)) > 30
        for name in ("Rude", "Bold Otter 5550123"):
            refused = client.post(posted, {"name": name})
            assert "only the names that it suggests" in refused.text
            assert f'value="{name}"' not in refused.text
        assert client.post(posted, {"name": offered[-1]}).status_code == 302
        assert Person.objects.latest("pk").name == offered[-1]
    assert client.post("/new/ambush", {"name": "Rude"}).status_code == 422
    assert client.post("/new/ambush", {"one_device": "1"}).status_code == 302
    assert all(may_have(each.name) for each in Person.objects.filter(is_placeholder=False))


def test_the_api_refuses_a_typed_name_and_needs_none(restart, client):
    table = Party("antshouse", 4, present=1).table
    restart("phrases")
    seat = (f"tables/{table.id}/seats", {"invite": table.invite})
    for path, body in (("people", {}), ("tables", {"game": "ambush"}), seat):
        for name, status in (({"name": "Rude"}, 422), ({}, 201), ({"name": "Miły Mors"}, 201)):
            answer = client.post(f"/api/v1/{path}", body | name, "application/json")
            assert answer.status_code == status, answer.text
    assert all(may_have(each.name) for each in Person.objects.all())


@pytest.mark.parametrize("language", ["en", "fr", "pl"])
def test_each_language_has_names_for_a_large_club(restart, language):
    restart("phrases")
    with translation.override(language):
        names = list(suggestions())
    assert len(set(names)) == len(names) > 500
    assert not re.search(r"\d", "".join(names[:48]))
    assert all(map(may_have, names))


def test_a_class_that_takes_one_offer_at_once_has_distinct_names(restart):
    night = Night(size=1)
    restart("phrases")
    offered = friendly_name()
    for _ in range(30):
        Client().post(night.club.invite_path, {"name": offered})
    names = {member.person.name for member in night.club.members.all()}
    assert len(names) == 31
    assert all(map(may_have, names))


def test_typed_names_are_set_aside_and_come_back(restart, admin_client):
    party = Party()
    chat.speak(party.id, new_guest("Eve"), phrase="hello")
    typed = re.compile(r"\b(Ann|Bob|Eve)\b")
    paths = [
        f"/t/{party.id}",
        f"/api/v1/tables/{party.id}/record",
        f"/p/{party.people[1].public_id}",
    ]
    for _ in range(2):
        restart("phrases")
        assert not any(typed.search(Client().get(path).text) for path in paths)
    assert "<bdi>Ann</bdi>" in admin_client.get(f"/admin/people/person/{party[1]}/change/").text
    party.client(1).post("/account/name", {"name": "Cygne fier"})
    assert party.table.seating[1].name == "Cygne fier"
    restart("off")
    assert set(typed.findall(Client().get(paths[0]).text)) == {"Ann", "Bob"}
    assert not Person.objects.exclude(typed_name="").exists()


def test_an_admins_name_stays_with_its_owner_alone(restart, ann, bob, admin_user):
    restart("phrases")
    sanctions.rename(admin_user, "The teacher", ann, "Ms Lee")
    restart("phrases")
    assert choices(client_of(ann).get("/new/ambush"))[0] == "Ms Lee"
    for path in ("/new/ambush", "/account/name"):
        assert client_of(ann).post(path, {"name": "Ms Lee"}).status_code == 302
        assert client_of(bob).post(path, {"name": "Ms Lee"}).status_code == 422
    accounts.merge(ann, admin_user)
    for mode in ("phrases", "on"):
        restart(mode)
        assert name_of(admin_user) == "Ms Lee"


def test_deleting_an_identity_erases_the_names_set_aside(restart, ann, bob):
    accounts.merge(bob, ann)
    restart("phrases")
    accounts.delete_identity(Person.objects.get(pk=ann.pk))
    assert set(Person.objects.values_list("name", "typed_name")) == {("", "")}


def test_a_username_is_still_typed_and_never_shown(restart, client):
    restart("phrases")
    password = {"new_password1": "a long phrase 1", "new_password2": "a long phrase 1"}
    assert client.post("/account/password", {"username": "rude", **password}).status_code == 302
    person = Person.objects.get(username="rude")
    assert may_have(person.name)
    assert "rude" not in Client().get(person.get_absolute_url()).text


def test_an_imported_games_names_are_not_shown(restart, client):
    path = client.post("/import", {"record": '[Game "ambush"] [Seat1 "Rude"]'}).url
    assert "Rude" in client.get(path).text
    restart("phrases")
    assert "Rude" not in client.get(path).text


def test_everyone_has_the_same_suggestion_each_time_and_admins_find_them(restart):
    people = [new_guest(f"Pupil {number}") for number in range(30)]
    restart("phrases")
    first = [name_of(each) for each in people]
    restart("on")
    new_guest("Newcomer")
    restart("phrases")
    assert [name_of(each) for each in people] == first
    admin = signed_in(staff("boss", is_superuser=True))
    assert f"{first[29]} (Pupil 29)" in admin.get(f"{PEOPLE}?q=pupil 29").text
    assert "Pupil 29" in admin.get("/admin/admission/people/known/").text


def test_nobody_takes_a_classmates_name(restart, client):
    restart("phrases")
    new_guest("Bold Otter")
    other = new_guest("Calm Heron")
    client_of(other).post("/account/name", {"name": "Bold Otter"})
    client.post("/api/v1/people", {"name": "Bold Otter"}, "application/json")
    names = Person.objects.order_by("pk").values_list("name", flat=True)
    assert list(names) == ["Bold Otter", "Bold Otter 2", "Bold Otter 3"]


def test_only_an_admin_types_the_title_of_a_club_or_an_event(restart, client):
    restart("phrases")
    assert 'name="title"' not in client.get("/events/new").text
    page = client.post("/events/new", {"title": "Call 5550123"}, follow=True).text
    assert "5550123" not in page
    assert "Game night" in page
    teacher = signed_in(staff("teacher"))
    assert "Class 5" in teacher.post("/events/new", {"title": "Class 5"}, follow=True).text
