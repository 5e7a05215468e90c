import re

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from icehouse.people.models import Person
from icehouse.tables.clock import TimeControl
from icehouse.tables.models import Status, Table
from icehouse.tables.selectors import find_table
from icehouse.tables.services import chat, names
from tests.support.tables import Party

pytestmark = pytest.mark.django_db
JSON = {"Accept": "application/json"}


def new_table(client, game="ambush", **fields):
    return find_table(client.post(f"/new/{game}", fields).url.rpartition("/")[2])


def test_a_bare_post_opens_a_table_whose_invite_only_the_host_sees(client):
    table = new_table(client)
    assert table.invite in client.get(table.get_absolute_url()).text
    assert "Only this computer" in client.get(table.get_absolute_url(), HTTP_HOST="localhost").text
    for path in ("", "/state", "/join"):
        assert table.invite not in Client().get(table.get_absolute_url() + path).text
    assert Client().post(f"/t/{table.id}/join", {"name": "Eve"}).status_code == 403


@pytest.mark.parametrize(
    ("fields", "control"),
    [
        ({"clock": "5+3"}, TimeControl.fischer(300, 3)),
        ({"clock": "custom", "seconds": 10}, TimeControl.fischer(10, 0)),
        ({"clock": "days", "days": 7}, TimeControl.days(7)),
    ],
)
def test_the_form_sets_the_clock(client, fields, control):
    assert new_table(client, **fields).clock.control == control


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"clock": "custom", "seconds": 9}, "between 10 seconds"),
        ({"clock": "custom", "minutes": "9" * 400}, "between 10 seconds"),
        ({"seat": "4"}, "so few players"),
        ({"route": "\x00"}, "valid choice"),
        ({"opening": "1:Ad4"}, "Ad4"),
    ],
)
def test_a_bad_form_says_why_and_keeps_what_was_typed(client, fields, reason):
    response = client.post("/new/antshouse", {"name": "Zoë", **fields})
    assert response.status_code == 422
    assert reason in response.text
    assert 'value="Zoë"' in response.text
    assert not Table.objects.exists()


def test_playing_the_computer_is_one_post(client):
    table = new_table(client, "antshouse", bot="easy", seats=3)
    assert (table.status, table.waiting) == (Status.PLAYING, (1,))
    assert [table.seating[seat].bot for seat in (1, 2, 3)] == ["", "easy", "easy"]


def test_a_chat_app_gets_a_preview_and_takes_no_seat(client):
    party = Party(present=1)
    page = client.get(party.table.invite_path).text
    assert '<meta property="og:title" content="Ann invites you to play Ambush">' in page
    picture = re.search(r'og:image" content="http://testserver(.+?)"', page)[1]
    assert client.get(picture)["Content-Type"] == "image/png"
    assert (len(party.table.seating), Person.objects.count()) == (1, 1)


def test_the_host_opening_their_own_invite_keeps_one_seat():
    party = Party(present=1)
    assert party.client(1).post(party.table.invite_path).url == party.table.get_absolute_url()
    assert len(party.table.seating) == 1


def test_a_double_press_before_any_session_takes_one_seat():
    party = Party("antshouse", 4, present=1)
    first, second = Client(enforce_csrf_checks=True), Client(enforce_csrf_checks=True)
    token = first.get(party.table.invite_path).context["csrf_token"]
    second.cookies["csrftoken"] = first.cookies["csrftoken"].value
    for press in (first, second, first):
        form = {"name": "Bob", "csrfmiddlewaretoken": str(token)}
        assert press.post(party.table.invite_path, form, follow=True).context["viewer"].seat == 2
    assert len(party.table.seating) == 2


def test_a_latecomer_is_offered_watching(client):
    page = client.get(Party().table.invite_path).text
    assert ">Watch</a>" in page
    assert ">Join</button>" not in page


def test_a_guest_who_keeps_coming_back_keeps_the_seat():
    party = Party()
    client, now = party.client(2), timezone.now()
    for days in (30, 330, 630):
        with time_machine.travel(now + timezone.timedelta(days)):
            assert client.get(f"/t/{party.id}").context["viewer"].seat == 2


def test_a_refused_typed_move_stays_in_its_field():
    party = Party()
    response = party.client(1).post(f"/t/{party.id}", {"turn": 0, "move": "Lb2"})
    assert response.status_code == 422
    assert 'value="Lb2"' in response.text


def test_a_pick_from_a_stale_page_is_refused():
    party = Party().play("Sa1 Sb2")
    fields = {"turn": 0, "draft": "stock:S", "pick": "square:c3"}
    assert party.client(1).post(f"/t/{party.id}", fields).status_code == 409
    assert party.table.ply == 2


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"turn": "9" * 5000, "move": "Sa1"},
        {"turn": "-1", "move": "\x00"},
        {"action": ""},
        {"action": "remove:²"},
        {"action": "report:999999999"},
        {"action": "bot:999999999:easy"},
        {"action": "accept:draw"},
        {"action": "offer:handover"},
        {"action": "unseal:1:2:3:4"},
        {"action": "chat", "text": "x" * 100_000},
    ],
)
def test_nonsense_is_refused_with_a_reason(fields):
    party = Party()
    response = party.client(1).post(f"/t/{party.id}", fields, headers=JSON)
    assert 400 <= response.status_code < 500
    assert response.json()["error"]


def test_what_people_type_stays_text():
    party, markup = Party(present=2), '<i x="{{1}}%s">'
    names.rename(party.people[2], markup)
    chat.speak(party.id, party.people[2], markup)
    party.client(2).post(f"/t/{party.id}", {"action": "offer:draw"})
    for path in (f"/t/{party.id}", party.table.invite_path):
        page = party.client(1 if "/t/" in path else None).get(path).text
        assert "&lt;i x=" in page
        assert "<i x=" not in page


def test_hints_are_only_for_games_against_the_computer():
    party = Party()
    assert party.client(1).post(f"/t/{party.id}/hint").status_code == 403


@pytest.mark.parametrize("moves", [0, 20])
@pytest.mark.parametrize(
    ("address", "queries"),
    [
        ("/t/{table.id}", 5),
        ("/t/{table.id}/state", 5),
        ("/replay/{table.id}/0", 3),
        ("/analysis/quicksand", 0),
        ("{table.invite_path}", 4),
        ("/admin/tables/table/{table.id}/change/", 6),
    ],
)
def test_a_page_takes_the_same_queries_however_long_the_game(
    moves, address, queries, django_assert_num_queries
):
    party = Party("quicksand")
    for number in range(moves):
        party.play(next(party.table.position.menu(number % 2 + 1).moves()))
        chat.speak(party.id, party.people[1], "hello")
    Person.objects.filter(pk=party[1]).update(is_staff=True, is_superuser=True)
    client, address = party.client(1), address.format(table=party.table)
    client.get(address)
    with django_assert_num_queries(queries):
        assert client.get(address).status_code < 400


def test_the_move_list_says_how_a_game_was_cut_short():
    party = Party().play("Sa1 Sb2 leave")
    assert 'data-ply="3">Resignation</a>' in party.client().get(f"/t/{party.id}").text


def test_someone_sent_the_wrong_link_is_told_how_to_get_a_seat():
    party = Party(present=1)
    pages = [party.client(seat).get(f"/t/{party.id}").text for seat in (None, 1)]
    assert ["ask the host for the invite link" in page for page in pages] == [True, False]
