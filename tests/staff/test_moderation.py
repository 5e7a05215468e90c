import pytest

from icehouse.people.guests import new_guest
from icehouse.people.models import Person
from icehouse.tables.models import Ending, Kind
from icehouse.tables.services import chat
from icehouse.tables.visibility import Viewer, visible_log
from tests.staff.admins import LIST, page, plain
from tests.support.tables import Party

pytestmark = pytest.mark.django_db

LINE = 5


@pytest.fixture
def party():
    party = Party()
    chat.speak(party.id, party.people[2], "rude")
    chat.report(party.id, party.people[1], LINE)
    return party


def address(party, action):
    return f"{LIST}{party.id}/moderate/{action.format(bob=party[2])}/"


def is_heard(party):
    return any(e.number == LINE for e in visible_log(party.table, party.log, Viewer(seat=1)))


ACTS = {
    "abort": lambda party: party.table.ending == Ending.MODERATED,
    "dismiss": lambda party: not party.table.reported,
    f"hide/{LINE}": lambda party: not is_heard(party),
    "rename/{bob}": lambda party: party.table.seating[2].name == "Robert",
    "block/{bob}": lambda party: Person.objects.get(pk=party[2]).is_blocked,
}


@pytest.mark.parametrize(("action", "is_done"), ACTS.items(), ids=ACTS)
def test_an_act_needs_a_reason_and_is_logged(boss, party, action, is_done):
    url = address(party, action)
    assert url in page(boss, party)
    assert boss.get(url).status_code == 200
    for reason in "", "  ", "\x01", "x" * 501:
        refused = boss.post(url, {"reason": reason, "name": "Robert"})
        assert refused.context["form"].errors
        assert not is_done(party)
    done = boss.post(url, {"reason": "House rule <3>", "name": "Robert"}, follow=True)
    assert is_done(party)
    assert "Admin Reason: House rule <3>" in plain(done.text)
    assert [e.person.username for e in party.log if e.kind == Kind.MODERATED] == ["boss"]


def test_a_spectator_can_be_blocked_and_unblocked(boss, party):
    chat.speak(party.id, sam := new_guest("Sam"), "spam")
    for action, is_blocked in ("block", True), ("unblock", False):
        url = address(party, f"{action}/{sam.pk}")
        assert url in page(boss, party)
        boss.post(url, {"reason": "Spam"})
        assert Person.objects.get(pk=sam.pk).is_blocked == is_blocked
    assert "Unblocked Sam" in page(boss, party)


def test_a_refused_act_keeps_what_was_typed(boss, party):
    party.play("1:leave")
    answer = boss.post(address(party, "abort"), {"reason": "Too late"}).text
    assert "This table has closed" in answer
    assert 'value="Too late"' in answer


def test_only_what_is_at_the_table_can_be_moderated(boss, party):
    for action in "burn", "hide", "hide/1", "abort/{bob}", f"block/{new_guest('Far').pk}":
        assert boss.post(address(party, action), {"reason": "Why not"}).status_code == 404
