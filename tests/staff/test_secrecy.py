"""Twin games differ in one secret, and must look the same by every route of the admin."""

import re
from datetime import UTC, datetime

import pytest
import time_machine
from channels.db import database_sync_to_async as in_database

from icehouse.lib.refusals import Conflict
from icehouse.people.guests import new_guest
from icehouse.tables.models import Kind, Table
from icehouse.tables.services import chat, moves
from tests.staff.admins import LIST, PEOPLE, act, download, page, plain, promote, try_move
from tests.support.tables import Party
from tests.support.tabs import tabs

# Downloads close their connection between batches, which a test's own transaction cannot survive.
pytestmark = pytest.mark.django_db(transaction=True)

ANTS = "1:Ad1 2:Ad8"
COLLISION = f"{ANTS} 1:d2 2:d7 1:d3 2:d6 1:d4 2:d5 1:e4 2:e4"


def sealed_order(party, order):
    party.play(f"{ANTS} 2:{order}")


def withdrawn_order(party, order):
    sealed_order(party, order)
    moves.unseal(party.id, party[2], party.table.turn)
    party.play("2:e7 1:d2")


def sealed_throw(party, throw):
    party.play(f"{COLLISION} 2:{throw}")


def refused_move(party, text):
    party.play(ANTS)
    try_move(party, 2, text)


def early_order(party, order):
    with pytest.raises(Conflict):
        moves.play(party.id, party[2], party.play("1:Ad1").table.turn + 1, order)
    party.play("2:Ad8")


def fixed_step(party, step):
    party.play(f"{ANTS} 1:d2 2:{step} 1:Cd4")


def refused_step(party, text):
    party.play(ANTS)
    try_move(party, 2, text)
    party.play("1:d2 2:d7 1:Cd4")


def spectators_chat(party, text):
    chat.speak(party.id, new_guest("Sam"), text)


TWINS = [
    (sealed_order, "d7,Cd4", "c7,Wd2"),
    (withdrawn_order, "d7,Cd4", "c7"),
    (sealed_throw, "rock", "scissors"),
    (refused_move, "a1,Cd4", "gibberish"),
    (early_order, "d7,Cd4", "c7"),
    (spectators_chat, "Step to d2", "Use water"),
    (fixed_step, "d7", "c7"),
    (refused_step, "d7,Cd5", "c7,Cd5"),
]
twins = pytest.mark.parametrize(
    ("story", "one", "other"), TWINS, ids=[t[0].__name__ for t in TWINS]
)


@pytest.fixture(autouse=True)
def _one_instant():
    with time_machine.travel(datetime(2030, 5, 4, tzinfo=UTC), tick=False):
        yield


def table_for(story):
    is_open = story in (fixed_step, refused_step)
    return Party("antshouse", options={"weapons": "open" if is_open else "sealed"})


def tell(story, secret):
    party = table_for(story)
    story(party, secret)
    return party


def everything_seen(party):
    """By the admin in seat 1, less what differs between any two tables."""
    admin, log = promote(party, 1), party.log
    address = f"{LIST}{party.id}"
    seen = [admin.get(url).text for url in (f"{LIST}?q={party.id}", f"{LIST}overview/", "/admin/")]
    seen += [
        page(admin, party, entry=entry.number, seat=seat)
        for entry in log[-6:]
        for seat in ("", 1, 2)
    ]
    seen += [plain(admin.get(f"{address}/moderate/hide/{log[-1].number}/").text)]
    for person in {entry.person_id for entry in log if entry.kind == Kind.CHAT}:
        seen += [plain(admin.get(f"{PEOPLE}{person}/change/").text)]
    seen += [admin.post(f"{address}/verify/", follow=True).text]
    seen += [download(admin, action, party.id) for action in ("export_csv", "export_records")]
    assert not any(party.table.invite in text for text in seen)
    varying = rf'{party.id}|guest-\w+|csrfmiddlewaretoken" value="\w+|(rename|block|person)[/=]\d+'
    return [re.sub(varying, "", text) for text in seen]


@twins
def test_twins_look_the_same_until_the_game_is_over(story, one, other):
    first, second = tell(story, one), tell(story, other)
    assert everything_seen(first) == everything_seen(second)
    for party, secret in (first, one), (second, other):
        party.play("2:leave")
        assert secret in plain(page(party.client(1), party))


@twins
async def test_twins_sound_the_same_on_the_socket(story, one, other):
    heard = []
    for secret in one, other:
        party = await in_database(table_for)(story)
        async with tabs() as open_tab:
            tab = await open_tab(await in_database(promote)(party, 1))
            await tab.follow(name := f"log:{party.id}")
            messages = [await tab.next_with("panels", name)]
            await in_database(story)(party, secret)
            revision = await Table.objects.values_list("revision", flat=True).aget(pk=party.id)
            while messages[-1]["revision"] < revision:
                messages.append(await tab.next_with("panels", name))
        assert all(message.keys() == {"revision"} for message in messages)
        heard.append((messages[0], messages[-1]))
    assert heard[0] == heard[1]


def test_a_sealed_or_refused_move_is_shown_once_its_turn_is_revealed(reviewer):
    party = tell(refused_move, "gibberish").play("2:d7,Cd4")
    assert not re.search("gibberish|Cd4", page(reviewer, party))
    party.play("1:d2")
    assert "was refused gibberish" in plain(page(reviewer, party))
    assert "Sealed a move d7,Cd4" in plain(page(reviewer, party))


def test_a_fixed_step_is_secret_though_an_earlier_round_showed_the_same(reviewer):
    party = table_for(fixed_step).play(f"{ANTS} 1:d2 2:d7 1:pass 2:pass 1:d3 2:d6 2:pass 1:pass")
    party.play("1:d2 2:d7 1:Cd4")
    assert plain(page(reviewer, party)).count("Secret until it is revealed") == 2
    party.play("2:pass")
    assert "Secret until" not in page(reviewer, party)


def test_an_admin_with_no_seat_reads_the_spectators_chat(reviewer):
    assert "Use water" in page(reviewer, tell(spectators_chat, "Use water"))


@pytest.mark.parametrize("lookup", ["sealed__icontains", "log__data__icontains", "invite_number"])
def test_the_list_cannot_be_filtered_by_a_secret(boss, lookup):
    assert boss.get(LIST, {lookup: "1"}).status_code == 400


def test_verify_does_not_quote_a_sealed_move(boss):
    party = tell(sealed_order, "d7,Cd4")
    Table.objects.filter(pk=party.id).update(sealed=[[2, "c7,Wd2"]])
    report = act(boss, "verify", party.id, follow=True).text
    assert "sealed moves differ" in report
    assert not re.search("Cd4|Wd2", report)


def test_no_token_hash_is_shown():
    party = tell(sealed_order, "d7")
    party.people[2].credentials.create(kind="seat", fingerprint="f00d" * 16)
    assert not any("f00d" * 4 in text for text in everything_seen(party))
