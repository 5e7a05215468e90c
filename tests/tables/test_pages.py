import json
import re
from datetime import timedelta
from html import unescape

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django.utils.html import strip_tags

from games import Position, game, records
from icehouse.people.guests import new_guest
from icehouse.people.models import Person
from icehouse.tables.clock import TimeControl
from icehouse.tables.presenters.labels import time_text
from icehouse.tables.selectors import find_table
from icehouse.tables.services import chat, moves, names, opening
from tests.accounts.visits import form_on
from tests.support.tables import Party, new_table
from tests.support.whole_games import TWO_ANTS

pytestmark = pytest.mark.django_db
MOST_QUERIES = 20
JSON = {"Accept": "application/json"}


def shown(party, seat=None):
    """The text of a table's page."""
    page = party.client(seat).get(f"/t/{party.id}").text
    return " ".join(unescape(strip_tags(re.sub(r"(?s)<script.*?</script>", "", page))).split())


def act(party, seat, action, **fields):
    return party.client(seat).post(f"/t/{party.id}", {"action": action, **fields}, headers=JSON)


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


def queries_for(address, turns):
    party = Party("quicksand")
    for number in range(turns):
        party.play(next(party.table.position.menu(number % 2 + 1).moves()))
        chat.speak(party.id, party.people[1], "hello")
    Person.objects.filter(pk=party[1]).update(is_staff=True, is_superuser=True)
    client, address = party.client(1), address.format(table=party.table)
    if address == party.table.invite_path:
        client.force_login(new_guest("Cleo"))
    client.get(address)
    with CaptureQueriesContext(connection) as queries:
        assert client.get(address).status_code == 200
    return len(queries)


@pytest.mark.parametrize(
    "address",
    [
        "/t/{table.id}",
        "/t/{table.id}/state",
        "/replay/{table.id}/0",
        "/analysis/quicksand",
        "{table.invite_path}",
        "/admin/tables/table/{table.id}/change/",
    ],
)
def test_a_page_takes_the_same_few_queries_however_long_the_game(address):
    assert queries_for(address, 2) == queries_for(address, 20) <= MOST_QUERIES


def test_the_move_list_says_how_a_game_was_cut_short():
    party = Party().play("Sa1 Sb2 leave")
    assert "Ann resigns" in shown(party)


def test_a_posted_move_gets_the_answer_to_its_id():
    party = Party("antshouse").play("Ad1 Ad8")

    def post(**fields):
        return party.client(1).post(f"/t/{party.id}", {"turn": 2, **fields}, headers=JSON).json()

    assert post(id="a", move="d2")["answer"] == "a"
    act(party, 1, "unseal:2")
    assert "error" not in post(id="a", move="d2")
    assert party.table.sealed == []
    refused = post(id="b", move="h5")
    assert (refused["answer"], refused["code"]) == ("b", 422)


def test_a_line_sent_twice_from_one_form_is_said_once():
    party = Party()
    for form, text in (("1", "hello"), ("1", "hello"), ("1", "again"), ("2", "hello")):
        act(party, 1, "chat", id=form, text=text)
    assert re.findall("hello|again", shown(party, 2)) == ["hello", "again", "hello"]


def test_without_scripts_resigning_asks_first():
    party = Party().play("Sa1 Sb2")
    page = party.client(1).post(f"/t/{party.id}", {"ask": "resign"}).text
    assert re.findall(r'data-question="(\w+)"[^>]* open>', page) == ["resign"]
    assert not party.table.has_ended


def test_what_became_of_an_offer_is_told_truly():
    party = Party().play("Sa1 Sb2")
    act(party, 1, "offer:draw")
    act(party, 1, "decline:draw:2")
    act(party, 1, "offer:takeback")
    assert "take back their last move, and your reply." in shown(party, 2)
    party.play("Sc4")
    act(party, 1, "offer:takeback")
    page = shown(party, 2)
    assert "take back their last move." in page
    assert "Ann withdraws the offer of a draw" in page
    assert "the request for a takeback has lapsed" in page
    assert "says no" not in page


def test_takebacks_against_the_computer_are_no_chat(rate_limits):
    party = Party(bots={2: "easy"})
    for _ in range(12):
        assert act(party.play("Sa1"), 1, "offer:takeback").status_code == 200
    assert "offer:takeback" not in party.client(1).get(f"/t/{party.id}").text


def test_a_takeback_asked_for_twice_undoes_one_move():
    party = Party(bots={2: "easy"}).play("Sa1")
    moves.play_for_bot(party.id, 2, 1, "Sb2")
    party.play("Sc4")
    for _press in range(2):
        act(party, 1, "offer:takeback", turn=3)
    assert party.table.ply == 2


def test_playing_again_keeps_all_but_the_level(client):
    fields = {"seat": 2, "seats": 3, "clock": "5+3", "route": "one-way"}
    old = new_table(client, "antshouse", bot="easy", opening="1:Ad1 2:Ad8 3:Aa3", **fields)
    client.post(old.get_absolute_url(), {"action": "abort"})
    form = form_on(client, old.get_absolute_url()) | {"action": "again:hard"}
    first, second = (client.post(old.get_absolute_url(), form) for _ in range(2))
    new = find_table(first.url.rpartition("/")[2])
    assert first.url == second.url
    assert [seat.bot for _, seat in sorted(new.seating.items())] == ["hard", "", "hard"]
    assert (new.clock.control, new.opening) == (old.clock.control, 3)
    start = Position.start(game("antshouse"), 3, route="one-way")
    assert new.position == records.follow(start, "1:Ad1 2:Ad8 3:Aa3").position


def test_several_bots_have_different_names():
    page = shown(Party("antshouse", 3, bots={2: "easy", 3: "easy"}))
    assert "Computer 1 (level 1)" in page
    assert "Computer 2 (level 1)" in page


def test_spectators_are_told_who_can_read_their_chat():
    party = Party()
    assert ["address can read it" in shown(party, seat) for seat in (None, 1)] == [True, False]


def test_a_slow_clock_shows_its_hours():
    assert time_text(37 * 60 * 60 * 1000) == "1 d 13 h"


def test_the_page_says_who_leads_and_then_the_result_once():
    party = Party().play("Sb3 Sc3 Md3")
    assert "Ann leads by 1 27 turns left" in shown(party)
    page = shown(party.play("leave"), 1)
    assert (page.count("Ann wins"), page.count("leads by")) == (1, 0)


def test_a_seat_that_has_left_looks_so():
    party = Party("antshouse", 3).play("3:leave")
    assert "Cleo (Green) Left" in shown(party, 1)


def test_a_fixed_step_is_shown_in_words_to_its_owner_alone():
    party = Party("antshouse", options={"weapons": "open"}).play("1:Ad1 2:Ad8 1:e2 2:c7")
    steps = [re.findall(r"Step to \w+", shown(party, seat)) for seat in (1, 2, None)]
    assert steps == [["Step to e2"], ["Step to c7"], []]
    assert "Take it back" not in shown(party, 2)


def test_the_last_turn_is_told_from_the_start_of_its_round(client):
    party = Party("antshouse").play(TWO_ANTS.partition("1:e5")[0])
    told = client.get(f"/t/{party.id}/state/{party.table.ply}?round").json()["events"]
    kinds = [kind for kind, *_rest in json.loads(told)["events"]]
    assert (kinds[0], kinds.count("orders")) == ("orders", 1)
    assert {"throws", "push"} <= set(kinds)


def test_a_match_goes_from_game_to_game_and_names_its_winner():
    party = Party(match_games=2).play("Sa1 Sb2 leave")
    assert "Next game" in shown(party, 1)
    act(party, 1, "offer:rematch")
    assert "Ann is ready for the next game" in shown(party, 2)
    party.id = act(party, 2, "offer:rematch").json()["table"]
    party.people = {1: party.people[2], 2: party.people[1]}
    page = shown(party.play("Sa1 Sb2 2:leave"), 1)
    for words in ("Game 2 of 2", "Bob wins the match", "Rematch"):
        assert words in page


@pytest.mark.parametrize(("answer", "status"), [("join", "playing"), ("stand-up", "aborted")])
def test_a_challenge_has_no_invite_and_is_answered_at_its_table(answer, status):
    party = Party(present=1, challenged=[bob := new_guest("Bob")])
    party.people[2] = bob
    assert "Kept for Bob" in shown(party, 1)
    assert party.table.invite not in party.client(1).get(f"/t/{party.id}").text
    assert "Ann challenges you" in shown(party, 2)
    act(party, 2, answer)
    assert party.table.status == status


@pytest.mark.parametrize(("is_open", "wait"), [(True, "15 minutes"), (False, "7 days")])
def test_the_wait_for_a_claim_is_stated(is_open, wait):
    assert f"stays away for {wait}," in shown(Party(open_to_anyone=is_open).play("Sa1 Sb2"), 2)


def test_an_opponents_holiday_shows():
    party = Party(clock=TimeControl.days(3))
    party.table.seats.filter(number=2).update(holiday_until=timezone.now() + timedelta(days=4))
    assert "Bob is on holiday for up to 4 more days" in shown(party, 1)


def test_after_my_move_in_a_slow_game_i_can_go_on_or_try_moves():
    party = Party(clock=TimeControl.days(3)).play("Sa1")
    pages = [shown(party, seat) for seat in (1, 2)]
    assert ["Next game" in page for page in pages] == [True, False]
    assert ["Plan moves" in page for page in pages] == [True, False]
    assert "Try moves" in pages[1]


def test_the_time_for_a_first_move_is_shown_and_sent(client):
    party = Party()
    plan, players = opening.plan_of(party.table), [*party.people.values()]
    party.id = opening.assign_table(party[1], plan, players, 90).id
    assert "Time for a first move: 1:30" in shown(party, 1)
    assert 0 < client.get(f"/t/{party.id}/state").json()["forfeit"] <= 90_000
