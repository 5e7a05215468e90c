import pytest
from django.contrib.auth.models import Group, Permission
from django.test import Client

from icehouse.guards import limits
from icehouse.people.models import Person
from icehouse.tables.models import Status
from icehouse.tables.services import chat
from tests.accounts.visits import form_on
from tests.staff.admins import JOBS, LIST, PEOPLE, act, page, signed_in, staff
from tests.support.tables import Party

pytestmark = pytest.mark.django_db


@pytest.fixture
def party():
    party = Party().play("Sa1")
    chat.speak(party.id, party.people[1], "hello")
    chat.report(party.id, party.people[2], party.log[-1].number)
    return party


def reading(party):
    cases = ["/admin/cases/", party.table.cases.get().get_absolute_url(), "/admin/acts/"]
    return [LIST, f"{LIST}?q=Ann", f"{LIST}overview/", f"{LIST}{party.id}/change/", *cases]


def acting(party):
    acts = ["abort", f"hide/{party.log[-2].number}", f"show/{party.log[-2].number}"]
    urls = [f"{LIST}{party.id}/moderate/{action}/" for action in acts]
    acts = [f"moderate/{each}" for each in ("rename", "warn", "silence", "bar", "block")]
    urls += [f"{PEOPLE}{party[2]}/{rest}/" for rest in ("change", "history", "lift/1", *acts)]
    urls += [f"/admin/{act}/?tables={party.id}" for act in ("annul", "restore")]
    urls += [f"/admin/annul/person/{party[2]}/"]
    return [*urls, PEOPLE, JOBS]


@pytest.mark.parametrize("who", ["a stranger", "a player", "staff", "a reviewer who is not staff"])
def test_anyone_else_gets_nothing(party, who):
    client = {
        "a stranger": Client,
        "a player": lambda: party.client(1),
        "staff": lambda: signed_in(staff("idle")),
        "a reviewer who is not staff": lambda: signed_in(staff("ex", "Reviewers", is_staff=False)),
    }[who]()
    before = party.table.log_length
    urls = [*reading(party), *acting(party), f"{LIST}{party.id}/verify/"]
    answers = [client.get(url) for url in urls]
    answers += [client.post(url, {"reason": "because", "name": "X", "q": "Ann"}) for url in urls]
    answers += [act(client, action, party.id) for action in ("export_csv", "export_records")]
    for answer in answers:
        assert answer.status_code == 403 or answer.url.startswith("/admin/login/")
    assert party.table.log_length == before


def test_a_reviewer_reads_but_cannot_act(party, reviewer):
    before = party.table.log_length
    assert {reviewer.get(url).status_code for url in reading(party)} == {200}
    assert "/moderate/" not in page(reviewer, party)
    for url in acting(party):
        assert reviewer.get(url).status_code == 403
        assert reviewer.post(url, {"reason": "because", "name": "X"}).status_code == 403
    assert party.table.log_length == before


def test_one_link_is_named_tables(reviewer):
    home = reviewer.get("/admin/").text
    assert f'<a href="{LIST}">Tables</a>' in home
    assert home.count(">Tables<") == 1
    assert PEOPLE not in home
    assert JOBS not in home


def test_not_even_a_superuser_can_edit_or_delete(party, boss):
    before = [(entry.number, entry.data) for entry in party.log]
    urls = [f"{LIST}add/", f"{LIST}{party.id}/change/", f"{LIST}{party.id}/delete/"]
    urls += [f"/admin/tables/entry/{party.log[0].pk}/{verb}/" for verb in ("change", "delete")]
    for url in urls:
        assert boss.post(url, {"post": "yes", "status": "over"}).status_code in (404, 405)
    boss.post(LIST, {"action": "delete_selected", "_selected_action": party.id, "post": "yes"})
    assert [(entry.number, entry.data) for entry in party.log] == before
    assert party.table.status == Status.PLAYING


def test_a_superuser_creates_a_reviewer_who_can_sign_in(boss):
    form = boss.get(f"{PEOPLE}add/").context["adminform"].form
    filled = {"username": "rita", "password1": "plum-orbit-42", "password2": "plum-orbit-42"}
    ticked = {"is_staff": form["is_staff"].value(), "groups": form["groups"].value()}
    assert boss.post(f"{PEOPLE}add/", filled | ticked).status_code == 302
    rita = Client()
    rita.post("/admin/login/", {"username": "rita", "password": "plum-orbit-42"})
    assert rita.get(LIST).status_code == 200
    assert Person.objects.get(username="rita").get_all_permissions() == {"tables.view_table"}


def test_the_people_page_is_no_way_round_moderation(party, boss):
    player = Person.objects.create_user("ann", password="her own", name="Ann", is_blocked=True)
    changes = {"name": "X", "username": "x", "password": "x", "password1": "x", "is_staff": "on"}
    assert boss.post(f"{PEOPLE}{player.pk}/change/", changes).status_code == 302
    player.refresh_from_db()
    assert player.is_staff
    assert (player.name, player.username) == ("Ann", "ann")
    assert (player.is_blocked, player.is_active) == (True, True)
    assert player.check_password("her own")
    assert boss.post(f"{PEOPLE}{player.pk}/delete/", {"post": "yes"}).status_code == 403
    assert boss.post(f"{PEOPLE}{party[1]}/change/", {"is_staff": "on"}).status_code == 403
    assert boss.get(PEOPLE, {"password__startswith": "m"}).status_code == 400
    assert boss.get(PEOPLE, {"credentials__fingerprint__startswith": "a"}).status_code == 400


def test_only_a_superuser_grants_access():
    Group.objects.create(name="Everything").permissions.set(Permission.objects.all())
    person = staff("deputy", "Everything")
    change = signed_in(person).post(f"{PEOPLE}{person.pk}/change/", {"is_superuser": "on"})
    assert change.status_code == 403


@pytest.mark.parametrize("ticked", [{}, {"is_staff": "on"}, {"is_superuser": "on"}])
def test_the_last_superuser_keeps_their_access(ticked):
    owner = staff("owner", is_superuser=True)
    staff("former", is_superuser=True, is_staff=False)
    client, url = signed_in(owner), f"{PEOPLE}{owner.pk}/change/"
    assert "no superuser left" in client.post(url, ticked).text
    assert client.get(PEOPLE).status_code == 200
    staff("heir", is_superuser=True)
    assert client.post(url, ticked).status_code == 302
    assert client.get(PEOPLE).status_code != 200


def sign_in(client, **fields):
    return client.post(
        "/admin/login/", {"username": "boss", "password": "a long password"} | fields
    )


@pytest.mark.parametrize(
    ("fields", "comes_along"),
    [({"warned": "", "bring": "on"}, True), ({"warned": ""}, False), ({}, True)],
    ids=["ticked", "unticked", "never asked"],
)
def test_a_guest_who_signs_in_keeps_their_seats_unless_they_decline(party, fields, comes_along):
    owner, client = staff("boss", is_superuser=True), party.client(1)
    form = client.get("/admin/", follow=True).text
    assert "<li>1 game</li>" in form
    assert party.people[1].username not in form
    assert sign_in(client, **fields, next=LIST).url == LIST
    assert client.get(LIST).status_code == 200
    assert party.table.seating[1].person_id == (owner.pk if comes_along else party[1])


def test_a_wrong_password_or_an_account_with_no_access_takes_no_seat(party):
    owner = staff("boss", is_staff=False)
    for password in "wrong", "a long password":
        assert "errornote" in sign_in(party.client(1), password=password, bring="on").text
    assert party.table.seating[1].person_id == party[1]
    assert "has no access" in signed_in(owner).get("/admin/", follow=True).text


def test_signing_in_needs_the_forms_token_and_can_be_pressed_twice():
    staff("boss", is_superuser=True)
    client = Client(enforce_csrf_checks=True)
    form = form_on(client, "/admin/login/")
    assert sign_in(client).status_code == 403
    for _ in range(2):
        assert sign_in(client, **form).url == "/admin/"
    assert client.get(LIST).status_code == 200


def test_signing_in_is_limited(rate_limits):
    staff("boss")
    client, allowed = Client(), int(limits.SIGN_INS.rate.split()[0])
    wrong = {"username": "boss", "password": "no"}
    assert {client.post("/admin/login/", wrong).status_code for _ in range(allowed)} == {200}
    right = {"username": "boss", "password": "a long password"}
    assert client.post("/admin/login/", right).status_code == 429
