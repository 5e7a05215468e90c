"""What happens at tables when seats change hands, or people change."""

import pytest

from icehouse.cases import sanctions
from icehouse.lib.refusals import Conflict
from icehouse.people.guests import new_guest
from icehouse.people.models import Penalty
from icehouse.tables.models import Kind, Offer, Status
from icehouse.tables.payloads import Chat
from icehouse.tables.services import chat, names, offers, seating
from icehouse.tables.visibility import Viewer, visible_log
from tests.benchmarks.history import add_games
from tests.support.tables import Party

pytestmark = pytest.mark.django_db


def heard(party, person):
    log = visible_log(party.table, party.log, Viewer.of(party.table, person.pk))
    return [entry.read(Chat).text for entry in log if entry.kind == Kind.CHAT]


def hand_over(party, seat, person):
    offers.ask_for_seat(party.id, person, party.table.invite, seat)
    offers.accept(party.id, party[3 - seat], Offer.HANDOVER, party.table.turn)


@pytest.mark.parametrize("how", ["stands up", "is removed", "hands over"])
def test_whoever_takes_over_a_seat_reads_none_of_the_earlier_chat(how):
    party, stranger = Party(), new_guest("Eve")
    chat.speak(party.id, party.people[1], "before")
    if how == "hands over":
        hand_over(party, 2, stranger)
    else:
        if how == "stands up":
            seating.stand_up(party.id, party[2])
        else:
            seating.remove(party.id, party[1], 2)
        seating.join(party.id, stranger, party.table.invite)
    chat.speak(party.id, party.people[1], "after")
    assert heard(party, stranger) == ["after"]
    assert heard(party, party.people[1]) == ["before", "after"]


def test_whoever_takes_their_seat_back_has_their_chat_again():
    party = Party()
    chat.speak(party.id, party.people[1], "before")
    hand_over(party, 2, new_guest("Eve"))
    offers.reclaim_seat(party.id, party.people[2])
    assert heard(party, party.people[2]) == ["before"]


def test_a_guests_seat_order_and_chat_follow_them_and_cannot_be_taken_back():
    party, watched = Party("antshouse").play("Ad1 Ad8 2:d7"), Party()
    guest, heir = party.people[2], new_guest("Robert")
    for table_id in (party.id, watched.id):
        chat.speak(table_id, guest, "hello")
    edition = watched.table.edition
    guest.heir = heir
    guest.save()
    names.carry_over(guest, heir)
    assert (party.table.seating[2].person, party.table.sealed) == (heir, [[2, "d7"]])
    assert heard(party, heir) == ["hello"]
    assert (watched.log[-1].author, watched.table.edition) == (heir, edition + 1)
    with pytest.raises(Conflict):
        offers.reclaim_seat(party.id, guest)


def test_a_new_name_is_drawn_where_its_owner_has_only_chatted():
    party, spectator = Party(), new_guest("Rude")
    chat.speak(party.id, spectator, "hello")
    before = party.table
    names.rename(spectator, "Polite")
    assert party.table.edition > before.edition
    assert party.table.revision > before.revision


def test_a_line_sent_twice_is_said_once():
    party = Party()
    for client_id in ("a", "a", "b"):
        chat.speak(party.id, party.people[1], "hello", client_id)
    assert heard(party, party.people[2]) == ["hello", "hello"]


class TestModeration:
    @pytest.fixture
    def admin(self):
        return new_guest("Admin")

    def test_no_table_of_someone_blocked_starts(self, admin):
        hosted, joined = Party(present=1), Party("antshouse", 3, present=2)
        sanctions.impose(admin, "spam", hosted.people[1], Penalty.BLOCK)
        sanctions.impose(admin, "spam", joined.people[2], Penalty.BLOCK)
        assert hosted.table.status == Status.ABORTED
        assert joined.table.free_seats == [2, 3]


def test_a_rename_reaches_finished_games_at_a_fixed_cost(django_assert_max_num_queries):
    party = Party().play("Sa1 2:leave")
    ann = party.people[1]
    add_games(ann, [party.people[2]], 30)
    before = party.table
    with django_assert_max_num_queries(11):
        names.rename(ann, "Anna")
    after = party.table
    assert {seat.name for seat in ann.seats.all()} == {"Anna"}
    assert (after.seating[2].name, after.log_length) == ("Bob", before.log_length)
    for counter in ("version", "revision", "edition"):
        assert getattr(after, counter) == getattr(before, counter) + 1
