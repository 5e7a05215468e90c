"""A superuser downloads or deletes for someone who asks."""

import pytest
from django.contrib.auth.models import Permission

from icehouse.cases import services as cases
from icehouse.cases.models import AdminAct, Complaint
from icehouse.people.guests import new_guest
from icehouse.people.models import Person
from tests.staff.admins import PEOPLE, plain, promote, say, signed_in, staff
from tests.support.downloads import admins_copy
from tests.support.tables import Party

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def boss():
    return signed_in(staff("boss", is_superuser=True))


def test_a_download_needs_a_reason_and_is_logged(boss):
    party = Party()
    say(party, ann := party.people[1], "Hello")
    address = f"{PEOPLE}{ann.pk}/export/"
    assert address in boss.get(f"{PEOPLE}{ann.pk}/change/").text
    assert not boss.get(address).streaming
    assert not boss.post(address, {"reason": " "}).streaming
    assert admins_copy(boss, ann).column("chat", "text") == ["Hello"]
    assert AdminAct.objects.count() == 1
    assert "Downloaded the data of Ann" in plain(boss.get("/admin/acts/").text)


def test_a_deletion_is_logged_once_and_without_their_name(boss, ann):
    for said in "Done, and written to the log.", "That was already done":
        reason = {"reason": "Ann’s mother asked"}
        assert said in boss.post(f"{PEOPLE}{ann.pk}/erase/", reason, follow=True).text
    assert not Person.objects.get(pk=ann.pk).is_active
    assert [*AdminAct.objects.values_list("kind", "reason")] == [("delete", "…’s mother asked")]
    assert "Deleted a person’s identity" in boss.get("/admin/acts/").text


def test_a_superuser_cannot_delete_themselves_here(boss):
    own = Person.objects.get()
    answer = boss.post(f"{PEOPLE}{own.pk}/erase/", {"reason": "Leaving"}, follow=True)
    assert "only superuser" in answer.text
    assert Person.objects.get().is_active


@pytest.mark.parametrize("act", ["export", "erase"])
def test_a_moderator_may_do_neither(ann, act):
    moderator = staff("mod")
    moderator.user_permissions.add(Permission.objects.get(codename="change_table"))
    client, address = signed_in(moderator), f"{PEOPLE}{ann.pk}/{act}/"
    assert address not in client.get(f"{PEOPLE}{ann.pk}/change/").text
    assert client.post(address, {"reason": "Curious"}).status_code == 403


def test_an_admin_who_is_playing_gets_nothing_that_could_advise_them():
    party, sam = Party().play("Sa1 Sb2"), new_guest("Sam")
    admin = promote(party, 1)
    say(party, sam, "Play Mc3")
    cases.report(sam, cases.Subject(table_id=party.id), Complaint.CHEATING, "Play Mc3")
    case = party.table.cases.get()
    cases.close(case.pk, party.people[1], "Nothing in it", cases.extent(case))
    copy = admins_copy(admin, sam)
    assert ("Mc3" in copy.text, copy.data["left_out"]) == (
        False,
        ["written_in_studies", "imports", "reports_made"],
    )
    party.play("2:leave")
    assert admins_copy(admin, sam).json.count("Play Mc3") == 2
