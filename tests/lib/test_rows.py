"""The precompiled queries do what the ORM would, and a move takes a fixed number of them."""

import pytest
from django.db import connection, models
from django.test.utils import CaptureQueriesContext, isolate_apps

from icehouse.lib import rows
from icehouse.tables.clock import TimeControl
from icehouse.tables.models import Entry, Seat, Table
from icehouse.tables.services import moves
from tests.support.tables import Party

pytestmark = pytest.mark.django_db
CLOCK = TimeControl(300_000, 3_000)


def values(row):
    return {name: (value, type(value)) for name, value in vars(row).items() if name != "_state"}


@pytest.mark.parametrize("model", [Table, Seat, Entry])
def test_a_fetched_row_is_the_one_that_the_orm_gives(model):
    party = Party(clock=CLOCK).play("Sa1 Sb2")
    field = "id" if model is Table else "table_id"
    ours, theirs = rows.fetch(model, field, party.id), model.objects.filter(**{field: party.id})
    assert ours
    assert {row.pk: values(row) for row in ours} == {row.pk: values(row) for row in theirs}
    assert {(row._state.db, row._state.adding) for row in [*ours, *theirs]} == {("default", False)}


def test_an_update_stores_the_named_fields_of_one_row():
    party, other = Party(), Party()
    table = party.table
    table.offers, table.ended_at, table.turn = {"é": ["'\"%s"]}, table.created_at, 9
    rows.update(table, ["offers", "ended_at"])
    stored = Table.objects.get(pk=party.id)
    assert (stored.offers, stored.ended_at, stored.turn) == (table.offers, table.created_at, 0)
    assert other.table.offers == {}


class ShoutedField(models.TextField):
    def pre_save(self, row, add):
        return super().pre_save(row, add).upper()


def row_with(field):
    with isolate_apps("icehouse.tables"):
        return type("Odd", (models.Model,), {"__module__": Table.__module__, "odd": field})()


@pytest.mark.parametrize(
    "field", [models.DateTimeField(auto_now=True), models.FileField(), ShoutedField()], ids=repr
)
def test_a_model_with_a_field_that_needs_pre_save_is_refused(field):
    row = row_with(field)
    for store in (lambda: rows.insert([row]), lambda: rows.update(row, ["odd"])):
        with pytest.raises(TypeError, match="odd needs pre_save"):
            store()


def test_a_new_row_that_would_miss_its_date_is_refused():
    with pytest.raises(TypeError, match="odd needs pre_save"):
        rows.insert([row_with(models.DateField(auto_now_add=True))])


def test_a_model_with_a_pre_save_receiver_is_refused():
    row = row_with(models.TextField())
    models.signals.pre_save.connect(receiver := lambda **_: None, type(row))
    with pytest.raises(TypeError, match="pre_save receiver"):
        rows.insert([row])
    models.signals.pre_save.disconnect(receiver, type(row))


@pytest.mark.parametrize("earlier", [2, 20])
@pytest.mark.parametrize("control", [None, CLOCK])
def test_a_move_takes_the_same_queries_however_long_the_game(earlier, control):
    party = Party("quicksand", clock=control)
    for number in range(earlier):
        party.play(next(party.table.position.menu(number % 2 + 1).moves()))
    move = next(party.table.position.menu(1).moves())
    with CaptureQueriesContext(connection) as queries:
        moves.play(party.id, party[1], earlier, move)
    verbs = [query["sql"].split()[0] for query in queries if "SAVEPOINT" not in query["sql"]]
    # The last asks whether the opponent, who is not looking, can be sent a notice.
    assert verbs == ["SELECT", "SELECT", "SELECT", "UPDATE", "INSERT", "SELECT"]
