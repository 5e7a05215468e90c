"""The spectators' evaluation bar: who may have it, and how often it is computed."""

import pytest
from channels.db import database_sync_to_async as db

from icehouse.jobs import queue
from icehouse.jobs.models import Job
from icehouse.people.guests import new_guest
from icehouse.study import evaluations
from icehouse.study.judging import Outlook
from icehouse.study.models import Evaluation
from icehouse.tables.models import Offer, Table
from icehouse.tables.services import offers
from icehouse.worker.jobs import carry_out
from tests.staff.admins import signed_in
from tests.support.tables import Party
from tests.support.tabs import PATIENCE, tabs

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
async def bar():
    """Opens a table's bar, as a person or as nobody."""

    async def open_bar(party, person=None):
        tab = await open_tab(person and await db(signed_in)(person))
        tab.name = f"evaluation:{party.id}"
        return await tab.follow(tab.name)

    async with tabs() as open_tab:
        yield open_bar


@pytest.fixture
def thoughts(monkeypatch):
    """In place of the bots' processes: the first seat is three points worse at each look."""
    asked = []

    async def think(question, seconds, in_spare_time):
        asked.append(question.args[0])
        return Outlook(-3 * len(asked), ())

    monkeypatch.setattr(evaluations.bot_pool, "think", think)
    return asked


async def work():
    for job in await db(queue.lease)({"evaluate": 9}):
        await carry_out(job, evaluations.EVALUATE)


async def hear(tab, **wanted):
    while True:
        news = await tab.next_with("panels", tab.name)
        news = news.get("bar", news)
        if all(news.get(name) == value for name, value in wanted.items()):
            return news


async def test_each_turn_is_computed_once_and_only_while_someone_watches(bar, thoughts):
    party = await db(lambda: Party().play("Sb3"))()
    bars = [await bar(party), await bar(party, await db(new_guest)("Eve"))]
    for tab in bars:
        await hear(tab)
    await work()
    for tab in bars:
        assert (await hear(tab, words="Bob is better by about 3 points"))["share"] < 0.5

    await db(party.play)("Sc3")
    await hear(bars[0], stale=True)
    await db(lambda: evaluations.ask_for(party.table))()  # As another process would.
    await work()
    await hear(bars[1], words="Bob is better by about 6 points", stale=False)
    assert len(thoughts) == 2

    for tab in bars:
        await tab.disconnect(timeout=PATIENCE)
    await db(party.play)("Md3")
    assert not await Job.objects.filter(kind="evaluate").aexists()


async def test_a_turn_that_has_passed_is_not_computed_and_an_ended_table_is_forgotten(thoughts):
    party = await db(Party)()
    await db(lambda: evaluations.ask_for(party.table))()
    await db(party.play)("Sb3 Sc3 leave")
    await work()
    await db(evaluations.clear_out)()
    assert (thoughts, await Evaluation.objects.acount()) == ([], 0)


@pytest.mark.parametrize("case", ["seated", "rated", "is_assigned", "no engine"])
async def test_who_gets_no_bar(bar, case):
    party = await db(Party)("antshouse" if case == "no engine" else "ambush")
    seat = 2 if case == "seated" else None
    if case in ("rated", "is_assigned"):
        await Table.objects.aupdate(**{case: True})
    tab = await bar(party, party.people.get(seat))
    assert (await hear(tab))["code"] == 403
    page = await db(lambda: party.client(seat).get(f"/t/{party.id}"))()
    assert "evaluation" not in page.text
    assert not await Evaluation.objects.aexists()


async def test_a_spectator_who_takes_a_seat_loses_the_bar(bar):
    party, eve = await db(lambda: (Party().play("Sa1 Sa2"), new_guest("Eve")))()
    tab = await bar(party, eve)
    await hear(tab)

    def hand_over():
        offers.ask_for_seat(party.id, eve, party.table.invite, 2)
        offers.accept(party.id, party[1], Offer.HANDOVER, party.table.turn)

    await db(hand_over)()
    await hear(tab, code=403)
    assert (await hear(await bar(party, party.people[2])))["code"] == 403
