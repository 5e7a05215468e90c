import pytest
import time_machine
from django.utils import timezone

from icehouse.tables.models import Entry, Kind, Presence, Table
from icehouse.tables.services import presence
from tests.support.tables import Party, attend

pytestmark = pytest.mark.django_db


def test_reports_from_several_servers_add_up_without_a_new_version():
    party = Party()
    version = party.table.version
    attend("a", party.id, [party[1]], 2)
    attend("b", party.id, [party[1], party[2]], 3)
    attend("b", party.id, [], 1)
    table = party.table
    assert [table.seating[seat].is_here for seat in (1, 2)] == [True, False]
    assert (table.watchers, table.version) == (3, version)
    assert (party.log[-1].kind, party.log[-1].seat) == (Kind.WENT, 2)


def test_a_dead_servers_reports_are_swept_and_it_learns_so_if_it_returns():
    party = Party()
    presence.beat("a")
    attend("a", party.id, [party[1]])
    assert not presence.beat("a").was_swept
    assert presence.sweep() == []
    with time_machine.travel(timezone.now() + 2 * presence.SERVER_LOST_AFTER):
        assert presence.sweep() == [("a", f"table:{party.id}")]
        assert presence.beat("a").was_swept


def test_a_flapping_connection_cannot_flood_the_log(monkeypatch):
    monkeypatch.setattr(presence, "COMINGS_AND_GOINGS_LOGGED", 3)
    party = Party()
    for players in [[party[1]], []] * 4:
        attend("a", party.id, players)
    assert sum(entry.kind in (Kind.CAME, Kind.WENT) for entry in party.log) == 3


def test_the_presence_at_a_deleted_table_can_be_cleared():
    party = Party()
    attend("a", party.id, [party[1]])
    Entry.objects.all()._raw_delete("default")
    Table.objects.all().delete()
    attend("a", party.id)
    assert not Presence.objects.exists()
