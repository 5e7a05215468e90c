import re

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.test import Client

from icehouse.accounts import services
from icehouse.people import credentials
from icehouse.people.guests import new_guest, new_placeholder
from icehouse.people.models import CredentialKind, Person
from icehouse.staff import chat as staff_chat
from icehouse.tables.models import Table
from icehouse.tables.services import chat, moderation
from tests.accounts.visits import seen_as
from tests.staff.admins import LIST, PEOPLE, listed, page, plain, say, signed_in, staff
from tests.support.tables import Party

pytestmark = pytest.mark.django_db


def people(client, **query):
    return [str(person) for person in client.get(PEOPLE, query).context["cl"].result_list]


def page_of(client, person, **query):
    response = client.get(f"{PEOPLE}{person.pk}/change/", query)
    assert response.status_code == 200
    return response.text


@pytest.fixture
def moderator():
    person = staff("mod")
    person.user_permissions.add(Permission.objects.get(codename="change_table"))
    return signed_in(person)


def test_guests_are_listed_and_found_but_no_placeholder_or_deleted_identity(boss):
    guest = new_guest("Élodie Smith")
    Person.objects.create_user("smithy", password="her own", name="Ann")
    new_placeholder("Smith's friend")
    services.delete_identity(new_guest("Smithers"))
    assert people(boss) == ["boss", "Ann", "Élodie Smith"]
    assert people(boss, q="SMITH") == ["Ann", "Élodie Smith"]
    assert people(boss, q="elodie") == people(boss, kind="guest") == ["Élodie Smith"]
    assert people(boss, q="guest") == []
    assert guest.username not in boss.get(PEOPLE).text + page_of(boss, guest)


def test_a_blocked_spectator_is_found_with_their_chat_and_unblocked_once(moderator):
    party, sam = Party(), new_guest("Sam")
    line = say(party, sam, "<b>buy</b> now")
    chat.report(party.id, new_guest("Rita"), line)
    moderator.post(f"{PEOPLE}{sam.pk}/moderate/block/", {"reason": "Spam"})
    assert people(moderator, is_blocked__exact=1) == ["Sam"]
    shown, unblock = page_of(moderator, sam), f"{PEOPLE}{sam.pk}/lift/{sam.sanctions.get().pk}/"
    assert "To the spectators Reported Hide" in plain(shown)
    assert "&lt;b&gt;buy" in shown
    assert f"{LIST}{party.id}/change/?entry={line}" in shown
    assert unblock in shown
    assert moderator.post(unblock, {"reason": " "}).context["form"].errors
    for _ in range(2):
        after = plain(moderator.post(unblock, {"reason": "Sorry"}, follow=True).text)
    assert people(moderator, is_blocked__exact=1) == []
    assert after.count("mod Unblocked Sam") == after.count("mod Blocked Sam") == 1


def test_a_rename_keeps_the_old_name_until_the_identity_is_deleted(boss):
    party = Party()
    rename = f"{PEOPLE}{party[2]}/moderate/rename/"
    shown = boss.post(rename, {"reason": "Rude", "name": "Robert"}, follow=True).text
    assert re.search("boss Renamed Bob to Robert .* Reason: Rude", plain(shown))
    assert party.table.seating[2].name == "Robert"
    services.delete_identity(Person.objects.get(pk=party[2]))
    assert not re.search("Bob|Robert", boss.get("/admin/acts/").text)
    assert boss.get(rename).status_code == 404


def test_a_persons_tables_are_theirs_and_no_namesakes(boss):
    party, namesake = Party(), Party()
    assert party.id in page_of(boss, party.people[2])
    assert namesake.id not in page_of(boss, party.people[2])
    assert listed(boss, person=party[2]) == listed(boss, person=party[1]) == [party.id]
    assert boss.get(PEOPLE, {"q": "bob"}).text.count('<td class="field-tables">1</td>') == 2


def test_a_guests_lines_follow_them_into_an_account(boss):
    party, sam = Party(), new_guest("Sam")
    say(party, sam, "an old line")
    services.merge(sam, heir := Person.objects.create_user("samuel", password="his own"))
    assert "an old line" in page_of(boss, heir)
    assert f"{PEOPLE}{heir.pk}/" in page(boss, party)
    assert f"{PEOPLE}{sam.pk}/" not in page(boss, party)


def test_chat_comes_a_page_at_a_time_in_the_same_few_queries(
    boss, monkeypatch, django_assert_num_queries
):
    monkeypatch.setattr(staff_chat, "LINES_A_PAGE", 4)
    sam, admin = new_guest("Sam"), staff("mod")
    for number in range(6):
        party = Party()
        moderation.hide_line(party.id, admin, "Spam", say(party, sam, f"line {number}"))
    page_of(boss, sam)
    for query, lines in ({}, [5, 4, 3, 2]), ({"chat": 2}, [1, 0]), ({"chat": "x"}, [5, 4, 3, 2]):
        with django_assert_num_queries(28):
            said = boss.get(f"{PEOPLE}{sam.pk}/change/", query).context["chat"]
        assert [each.text for each in said] == [f"line {number}" for number in lines]
        assert all(each.is_hidden and not each.is_reported for each in said)
    with django_assert_num_queries(7):
        boss.get(PEOPLE)


def test_a_damaged_table_does_not_take_a_persons_page_with_it(boss):
    sam, sound, damaged = new_guest("Sam"), Party(), Party()
    say(sound, sam, "still here")
    say(damaged, sam, "hello")
    Table.objects.filter(pk=damaged.id).update(stored_position={})
    assert "still here" in page_of(boss, sam)


def test_a_superuser_makes_a_sign_in_link_which_is_logged_and_shown_once(boss, moderator):
    sam = new_guest("Sam")
    url = f"{PEOPLE}{sam.pk}/link/"
    assert url in page_of(boss, sam)
    assert url not in page_of(moderator, sam)
    assert moderator.post(url, {"reason": "Lost phone"}).status_code == 403
    shown = boss.post(url, {"reason": "Lost phone"}, follow=True).text
    link = re.search(r"this link: http://testserver([^\s<]+)", shown)[1]
    again = page_of(boss, sam)
    assert re.search("boss Made a sign-in link for Sam .* Reason: Lost phone", plain(again))
    assert link not in again
    (visitor := Client()).post(link)
    assert visitor.session["_auth_user_id"] == str(sam.pk)
    refused = boss.post(f"{PEOPLE}{staff('ann').pk}/link/", {"reason": "Lost phone"})
    assert refused.context["form"].errors


def test_a_moderator_grants_no_access(moderator):
    person = staff("ann")
    assert "is_superuser" not in page_of(moderator, person)
    assert moderator.post(f"{PEOPLE}{person.pk}/change/", {"is_superuser": "on"}).status_code == 403


def test_a_browser_that_came_by_a_link_is_signed_out_when_its_owner_gets_access(boss):
    person = Person.objects.create_user("ann", password="her own password")
    own, linked = Client(), Client()
    own.force_login(person)
    linked.post(f"/device/{credentials.issue(CredentialKind.DEVICE_LINK, person)}")
    assert seen_as(linked) is not None
    boss.post(f"{PEOPLE}{person.pk}/change/", {"is_staff": "on", "is_superuser": "on"})
    assert [each.get(PEOPLE).status_code for each in (own, linked)] == [200, 302]


def test_saving_access_twice_is_logged_once(boss):
    person = staff("ann")
    for _ in range(2):
        boss.post(f"{PEOPLE}{person.pk}/change/", {"is_staff": "on", "is_superuser": "on"})
    assert LogEntry.objects.count() == 1


@pytest.mark.parametrize("rest", ["?q=%00", "?kind=x", "?q=" + "x%20" * 2000, "x/change/"], ids=len)
def test_a_bad_address_still_gives_a_page(boss, rest):
    assert boss.get(PEOPLE + rest, follow=True).status_code == 200
