"""Who is shown as here after an outage. The tests take the hub's steps, to fix their order."""

import pytest
from channels.db import database_sync_to_async as db
from django.db import OperationalError

from icehouse.live import room
from icehouse.live.hub import hub
from icehouse.tables.models import Server
from icehouse.tables.services import presence
from tests.support.tables import Party

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
async def party(new_tab, monkeypatch):
    """A table with one spectator, of whom the database has been told."""
    monkeypatch.setattr(room, "GRACE", 1e-9)
    party = await db(Party)()
    await (await new_tab(None, party.id)).next_with("whole")
    for task in hub._tasks:
        task.cancel()
    hub._reported.clear()  # A report may have been cancelled with them.
    await hub._take_attendance()
    return party


async def sit(new_tab, party):
    tab = await new_tab(await db(party.client)(1), party.id)
    await tab.next_with("whole")
    return tab


@db
def shown(party):
    table = party.table
    return table.seating[1].is_here, table.watchers


async def test_someone_who_left_while_their_process_was_swept_is_away(new_tab, party):
    other = await db(Party)()
    tab = await sit(new_tab, other)
    await hub._take_attendance()
    assert await shown(other) == (True, 0)
    await tab.disconnect()
    await db(Server.objects.all().delete)()
    await hub._beat()
    await hub._take_attendance()
    assert (await shown(other), await shown(party)) == ((False, 0), (False, 1))


async def test_a_report_whose_answer_was_lost_is_put_right(new_tab, party, monkeypatch):
    report = presence.report

    def unanswered(*what):
        report(*what)
        raise OperationalError

    tab = await sit(new_tab, party)
    with monkeypatch.context() as outage:
        outage.setattr(presence, "report", unanswered)
        with pytest.raises(OperationalError):
            await hub._take_attendance()
    assert await shown(party) == (True, 1)
    await tab.disconnect()
    await hub._take_attendance()
    assert await shown(party) == (False, 1)


async def test_a_slow_sweep_spares_a_process_that_has_come_back(party, monkeypatch):
    await db(Server.objects.all().delete)()
    left = await db(presence.sweep)()
    assert left
    await hub._beat()
    await hub._take_attendance()
    monkeypatch.setattr(presence, "sweep", lambda: left)
    await hub._sweep()
    assert await shown(party) == (False, 1)


async def test_a_sweep_clears_a_process_that_stays_away(party):
    await db(Server.objects.all().delete)()
    await hub._sweep()
    assert await shown(party) == (False, 0)
