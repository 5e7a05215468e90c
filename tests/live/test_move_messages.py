"""A page that is sent each move as its own message shows just what a fresh page would."""

import json
import re
from random import Random

import pytest
import time_machine
from django.utils import timezone, translation

from games.coasters import COASTERS
from icehouse.board import encode_menu, glossary
from icehouse.tables.clock import TimeControl
from icehouse.tables.models import Offer
from icehouse.tables.presenters.chat import latest_lines
from icehouse.tables.presenters.news import News
from icehouse.tables.services import holidays, offers
from tests.support.rooms import Room, random_move
from tests.support.sweeps import if_exhaustive, size
from tests.support.tables import Party, attend

pytestmark = pytest.mark.django_db
CLOCK = TimeControl.fischer(600, 2)
TABLES = {
    "ambush": lambda: Party(clock=CLOCK, match_games=2),
    "ambush over days": lambda: Party(clock=TimeControl.days(3)),
    "quicksand": lambda: Party("quicksand"),
    "antshouse": lambda: Party("antshouse", 4, clock=CLOCK),
    "open weapons": lambda: Party("antshouse", 3, {"weapons": "open"}),
    "one device": lambda: Party("antshouse", 2, {"weapons": "open"}, one_device=True),
}


def expect_fresh(room):
    room.want_premoves()
    for seat, page in room.pages:
        assert page.shown() == room.fresh(seat).shown(), (seat, room.table.turn)


@pytest.fixture
def ordinary(monkeypatch):
    """The changes that took the short way."""
    taken, follow = [], News._follow_move
    monkeypatch.setattr(News, "_follow_move", lambda news: taken.append(follow(news)))
    return taken


@pytest.mark.parametrize("seed", [0, *if_exhaustive(*range(1, 10))])
@pytest.mark.parametrize("kind", TABLES)
def test_after_each_move_an_open_page_equals_a_fresh_one(kind, seed, ordinary):
    rng, room = Random(seed), Room(TABLES[kind](), "fr" if seed % 2 else "en")
    for number in range(size(30, whole=200)):
        if not room.table.waiting:
            break
        if number == 15:
            room.pages.append((1, room.open(1)))  # A second tab.
        room.play(*random_move(room.table, rng))
        expect_fresh(room)
    assert len(ordinary) > 20
    for seat, page in room.pages[:2]:
        with translation.override(room.language):
            assert page.moves == latest_lines(room.table, room.feeds[seat].viewer).moves


@pytest.mark.parametrize(
    "interrupt",
    [
        lambda party: offers.make(party.id, party[1], Offer.DRAW),
        lambda party: attend("room", party.id, [party[1]]),
        lambda party: holidays.begin(party.people[2], 3),
    ],
    ids=["an offer", "an absence", "a holiday"],
)
def test_it_does_so_when_a_move_changes_buttons_and_banners_too(interrupt):
    room = Room(Party().play("Sa1 Sb2"))
    interrupt(room.party)
    room.catch_up()
    for seat, move in [(1, "Sc3"), (2, "Sd4"), (1, "Se5")]:
        room.play(seat, move)
        expect_fresh(room)


def test_it_does_so_when_a_move_and_a_newcomer_are_heard_of_together():
    room = Room(Party().play("Sa1 Sb2"))
    attend("elsewhere", room.party.id, watchers=2)
    room.party.play("Sc3")
    room.catch_up()
    expect_fresh(room)


def test_a_choice_travels_once_and_a_premoves_menu_only_when_asked_for():
    room = Room(Party().play("Sa1 Sb2"))
    state = json.loads(room.play(1, "Sc3")[1])["state"]
    assert (state["stand_in"], "menu" in state) == (True, False)
    asked = room.want_premoves()
    assert [bool(asked[seat]) for seat in (1, 2, None)] == [True, False, False]
    assert not any(room.want_premoves().values())
    assert "Place on f6" not in asked[1] + room.play(2, "Sd4")[1]
    menus = json.loads(encode_menu(room.table.position.menu(1)))["menus"]
    assert room.pages[0][1].state["menu"] == menus
    assert "Place on f6" in json.dumps(menus)


@pytest.mark.parametrize(("kind", "move"), [("ambush over days", "Sa1"), ("antshouse", "Ad1")])
def test_no_menu_stands_in_where_nobody_can_premove(kind, move):
    room = Room(TABLES[kind]())
    room.play(1, move)
    state = room.pages[0][1].state
    assert (state["stand_in"], state["menu"]) == (False, None)


def test_a_full_glossary_starts_afresh(monkeypatch):
    monkeypatch.setattr(glossary, "_MOST_ENTRIES", 50)
    room, sent = Room(Party().play("Sa1 Sb2")), ""
    for seat, move in [(1, "Sc3"), (2, "Sf4"), (1, "Sa6"), (2, "Sf1")]:
        sent += room.play(seat, move)[1]
        expect_fresh(room)
    assert sent.count("A half turn") >= 2 * len(COASTERS)


def test_a_name_cannot_pass_for_a_drawing():
    party = Party().play("Sa1 Sb2")
    party.table.seats.filter(number=1).update(name="<@abcdefgh>")
    room = Room(party)
    room.play(1, "Sc3")
    assert "&lt;@abcdefgh&gt;" in room.pages[1][1].moves


def test_nobody_is_told_that_a_player_has_hidden_their_tab():
    room = Room(party := Party().play("Sa1 Sb2"))
    attend("room", party.id, [party[1], party[2]], 1, looking=[party[2]])
    change = room.change()
    assert change.table.revision == change.before.revision + 1
    assert not any(room.send(change).values())


@pytest.mark.parametrize("weapons", ["sealed", "open"])
def test_a_sealed_move_shows_in_no_message_but_its_owners(weapons, ordinary):
    def heard(secret):
        room = Room(party := Party("antshouse", 3, {"weapons": weapons}).play("Ad1 Ad8 Aa4"))
        told = [room.play(2, "d7"), room.play(1, secret)]
        if weapons == "open":
            told.append(room.play(3, "a5"))
        ids = "|".join([party.id, *(person.public_id for person in party.people.values())])
        return {seat: [re.sub(ids, "ID", each[seat]) for each in told] for seat in room.feeds}

    with time_machine.travel(timezone.now(), tick=False):
        one, other = heard("d2"), heard("e2")
    assert [seat for seat in one if one[seat] != other[seat]] == [1]
    assert len(ordinary) >= 4
