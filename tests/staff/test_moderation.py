import re

import pytest

from icehouse.accounts.services import delete_identity
from icehouse.people.guests import new_guest
from icehouse.people.models import Person
from icehouse.tables.models import Ending, Kind, Status
from icehouse.tables.payloads import Moderated
from icehouse.tables.services import chat
from icehouse.tables.services._gate import change_table
from icehouse.tables.visibility import Viewer, visible_log
from tests.staff.admins import LIST, PEOPLE, page, plain, staff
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
    f"hide/{LINE}": lambda party: not is_heard(party),
}


@pytest.mark.parametrize(("action", "is_done"), ACTS.items(), ids=ACTS)
def test_an_act_needs_a_reason_and_is_logged(boss, party, action, is_done):
    url = address(party, action)
    assert url in page(boss, party)
    assert boss.get(url).status_code == 200
    for reason in "", "  ", "\x01", "x" * 501:
        refused = boss.post(url, {"reason": reason})
        assert refused.context["form"].errors
        assert not is_done(party)
    done = boss.post(url, {"reason": "House rule <3>"}, follow=True)
    assert is_done(party)
    assert "Admin Reason: House rule <3>" in plain(done.text)
    assert [e.person.username for e in party.log if e.kind == Kind.MODERATED] == ["boss"]
    again = boss.post(url, {"reason": "House rule <3>"}, follow=True)
    assert "already done" in again.text
    assert [e.kind for e in party.log].count(Kind.MODERATED) == 1


def test_a_hidden_line_is_shown_again(boss, party):
    for action, is_back in ("hide", False), ("show", True), ("hide", False):
        url = address(party, f"{action}/{LINE}")
        assert url in page(boss, party)
        boss.post(url, {"reason": "On second thoughts"})
        assert is_heard(party) == is_back
        assert ("rude" in party.client(1).get(f"/t/{party.id}").text) == is_back


def test_acts_on_people_that_a_tables_log_holds_keep_the_names_of_their_time(party, reviewer):
    admin = staff("retired", name="Jolly Puffin")
    with change_table(party.id) as change:
        for act in ("block", "Bob", ""), ("rename", "Bob", "Robert"), ("unblock", "Robert", ""):
            change.log(Moderated(act[0], "Rules", None, party[2], "mod", *act[1:]), None, admin)

    def texts():
        return plain(page(reviewer, party)), plain(reviewer.get("/admin/acts/").text)

    for text in texts():
        for act in "Blocked Bob", "Renamed Bob to Robert", "Unblocked Robert":
            assert f"mod {act} " in text
        assert "Puffin" not in text
    delete_identity(Person.objects.get(pk=party[2]))
    assert not re.search("Bob|Robert", " ".join(texts()))


def test_an_act_logged_with_no_names_does_not_pass_off_todays_as_the_old_one(party, reviewer):
    with change_table(party.id) as change:
        admin = staff("mod", name="Jolly Puffin")
        change.log(Moderated("block", "Spam", subject=party[2]), None, admin)
    assert "mod Blocked a player, who is now Bob" in plain(page(reviewer, party))


def test_a_spectators_new_name_is_drawn_at_every_table_where_they_spoke(boss, party):
    elsewhere, sam = Party(), new_guest("Rude Name")
    for table in party, elsewhere:
        chat.speak(table.id, sam, "hello")
    before = [table.table.edition for table in (party, elsewhere)]
    boss.post(f"{PEOPLE}{sam.pk}/moderate/rename/", {"reason": "Rude", "name": "Sam"})
    assert party.table.edition > before[0]
    assert elsewhere.table.edition > before[1]


def test_a_blocked_hosts_open_table_is_called_off(boss):
    waiting = Party(present=1)
    boss.post(f"{PEOPLE}{waiting[1]}/moderate/block/", {"reason": "Spam"})
    assert waiting.table.status == Status.ABORTED


def test_a_name_that_shows_nothing_is_refused(boss, party):
    refused = boss.post(f"{PEOPLE}{party[2]}/moderate/rename/", {"reason": "Why", "name": "\u200b"})
    assert refused.context["form"].errors
    assert party.table.seating[2].name == "Bob"


def test_a_refused_act_keeps_what_was_typed(boss, party):
    party.play("1:leave")
    answer = boss.post(address(party, "abort"), {"reason": "Too late"}).text
    assert "This table has closed" in answer
    assert 'value="Too late"' in answer


def test_only_what_is_at_the_table_can_be_moderated(boss, party):
    lines = "hide", "hide/1", f"hide/{10**30}"
    for action in "burn", *lines, "abort/{bob}", f"block/{new_guest('Far').pk}":
        assert boss.post(address(party, action), {"reason": "Why not"}).status_code == 404
