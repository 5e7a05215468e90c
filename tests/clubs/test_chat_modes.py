import pytest

from icehouse.clubs.services import chat, clubs
from icehouse.lib.refusals import Forbidden
from icehouse.people.models import ChatMode
from icehouse.tables.models import Offer
from icehouse.tables.selectors import find_table
from icehouse.tables.services import chat as table_chat
from icehouse.tables.services import endings, offers, seating
from tests.clubs.nights import Night
from tests.rivals.games import client_of
from tests.support.tables import Party
from tests.tables.test_chat_modes import lines

pytestmark = pytest.mark.django_db


@pytest.fixture
def night():
    return Night()


def press(night, person, action, **fields):
    return client_of(person).post(night.club.get_absolute_url(), {"action": action, **fields})


def page(night, person, **headers):
    return client_of(person).get(night.club.get_absolute_url(), headers=headers)


def test_an_organiser_sets_what_the_clubs_chat_takes_and_shows(night):
    ann, bob = night.people[:2]
    press(night, bob, "chat", text="typed")
    for _ in range(2):
        press(night, bob, "say:thanks")
    assert "chat:off" not in page(night, bob).text
    assert press(night, bob, "chat:off").status_code == 403
    press(night, ann, "chat:phrases")
    assert press(night, bob, "chat", text="more").status_code == 403
    assert lines(page(night, ann, accept_language="pl")) == ["Dzięki!"]
    for _ in range(2):
        press(night, ann, "chat:off")
    assert press(night, bob, "say:hello").status_code == 403
    assert lines(page(night, bob)) == []
    press(night, ann, "chat:on")
    assert lines(page(night, bob)) == ["typed", "Thanks!"]
    assert night.club.acts.filter(kind__startswith="chat-").count() == 3


def test_the_stricter_of_the_site_and_the_club_wins(night, settings, admin_client):
    settings.CHAT, ann = "phrases", night.organiser
    assert "chat:on" not in page(night, ann).text
    press(night, ann, "chat:on")
    assert press(night, ann, "chat", text="typed").status_code == 403
    shown = admin_client.get(f"/admin/clubs/club/{night.club.id}/change/").text
    assert "chat: On" in shown
    assert "stricter: Set phrases only" in shown
    press(night, ann, "chat:off")
    assert press(night, ann, "say:hello").status_code == 403
    settings.CHAT = "off"
    assert "data-chat" not in page(night, ann).text


def test_it_reaches_past_running_and_later_tables_and_no_others(night):
    elsewhere = Party()
    night.start()
    past, running = night.running
    endings.resign(past.id, past.seating[1].person_id)
    before = {table.id: find_table(table.id).edition for table in (past, running)}
    chat.set_mode(night.club.id, night.organiser, ChatMode.PHRASES)
    assert all(find_table(table_id).edition > was for table_id, was in before.items())
    for table in (past, running):
        for person in night.people:  # Two play, and two watch.
            with pytest.raises(Forbidden):
                table_chat.speak(table.id, person, "typed")
    assert elsewhere.table.chat == "on"


def test_a_new_round_a_challenge_and_its_rematch_begin_under_it(night):
    ann, bob = night.people[:2]
    chat.set_mode(night.club.id, ann, ChatMode.OFF)
    night.start()
    assert [table.chat for table in night.running] == ["off", "off"]
    made = client_of(ann).post(f"{night.club.get_absolute_url()}/challenge/{bob.public_id}")
    table_id = made.url.rpartition("/")[2]
    seating.join(table_id, bob, "")
    endings.abort(table_id, bob.pk)
    offers.make(table_id, ann.pk, Offer.REMATCH, None)
    rematch = offers.make(table_id, bob.pk, Offer.REMATCH, None).rematch_id
    assert [find_table(each).chat for each in (table_id, rematch)] == ["off", "off"]
    chat.set_mode(night.club.id, ann, ChatMode.ON)
    assert find_table(rematch).chat == "on"


def test_at_an_events_table_the_organisers_run_the_spectators_chat(night):
    night.start()
    table = next(each for each in night.running if not each.seat_of(night.organiser.pk))
    for person, may in ((table.host, False), (night.organiser, True)):
        client = client_of(person)
        assert ("spectators-chat:off" in client.get(table.get_absolute_url()).text) == may
        client.post(table.get_absolute_url(), {"action": "spectators-chat:off"})
        assert find_table(table.id).spectators_chat != may


def test_an_erased_line_is_gone_but_to_an_admin(night, admin_client):
    chat.speak(night.club.id, night.organiser, "typed")
    chat.speak(night.club.id, night.organiser, phrase="hello")
    night.club.lines.filter(text="typed").update(text="")
    assert lines(page(night, night.people[1])) == ["Hello!"]
    shown = admin_client.get(f"/admin/clubs/club/{night.club.id}/change/").text
    assert (shown.count("This line was erased."), "Hello!" in shown) == (1, True)


def test_with_set_phrases_a_table_names_its_event_to_members_alone(night, settings, client):
    clubs.set_public(night.club.id, night.organiser, True)
    night.start()
    path = night.running[0].get_absolute_url()
    assert "Friday" in client.get(path).text
    settings.CHAT = "phrases"
    assert "Friday" not in client.get(path).text
    assert "Friday" in client_of(night.organiser).get(path).text
