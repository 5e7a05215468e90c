"""The text of the download's files, in pieces that each take a few milliseconds."""

import json
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Q, QuerySet
from django.utils import timezone

from icehouse.belongings import logs
from icehouse.belongings.exporting import studies, tables
from icehouse.belongings.exporting.sections import PERSON, SECTIONS
from icehouse.belongings.exporting.terms import Order, Row, Section
from icehouse.belongings.inventory import BELONGINGS
from icehouse.belongings.terms import Relation
from icehouse.lib.batches import batches
from icehouse.people.models import Person
from icehouse.tables.models import Seat
from icehouse.tables.presenters.record import table_records

_LOGS_AT_ONCE, _RECORDS_AT_ONCE = 5, 20


def files(order: Order) -> Iterator[tuple[str, Callable[[Order], Iterator[str]]]]:
    """Each one's name, and what writes it."""
    yield "person.json", person_json
    yield "games.ice", games_ice
    if studies.readable(order).exists() and not (order.admin and _is_playing(order.admin)):
        yield "studies.ice", studies.records


def games_ice(order: Order) -> Iterator[str]:
    for some in batches(logs.tables_of(order.selves), _RECORDS_AT_ONCE):
        yield "".join(f"{record}\n" for record in table_records(some, order.site))


def person_json(order: Order) -> Iterator[str]:
    """One object, with a line for each row."""
    exported = (each for belonging in BELONGINGS for each in belonging.relations if each.exported)
    parts = [(section, relation) for relation in exported for section in SECTIONS[str(relation)]]
    is_playing = order.admin is not None and _is_playing(order.admin)
    left_out = [section.name for section, _ in parts if is_playing and section.may_advise]
    [person] = _columns(PERSON, Person.objects.filter(pk=order.person.pk))
    heading = {"site": order.site, "made_at": timezone.now(), "left_out": left_out}
    yield "{" + ",".join(f'\n"{key}": {_json(value)}' for key, value in heading.items())
    yield f',\n"{PERSON.name}": {_json(person)}'
    for section, relation in parts:
        if section.name not in left_out:
            yield from _listed(section.name, _rows(order, section, relation))
    yield from _listed("sealed_moves", [tables.sealed(order)])
    played = batches(logs.tables_of(order.selves), _LOGS_AT_ONCE)
    yield from _listed("play", (tables.play(order, some) for some in played))
    yield "\n}\n"


def _is_playing(admin: Person) -> bool:
    return Seat.objects.filter(Q(person=admin) | Q(former_person=admin), ended_at=None).exists()


def _rows(order: Order, section: Section, relation: Relation) -> Iterator[Iterable[Row]]:
    """The ids are read first, so that no cursor stays open between pieces."""
    stored = relation.model._base_manager.order_by("pk")
    theirs = stored.filter(section.where, **{f"{relation.field}__in": order.selves})
    for some in batches(sorted(theirs.order_by().values_list("pk", flat=True)), section.at_once):
        rows = stored.filter(pk__in=some)
        yield section.read(order, rows) if section.read else _columns(section, rows)


def _columns(section: Section, rows: QuerySet[Any]) -> Iterator[Row]:
    shown = section.shown.split()
    people = [f.name for f in rows.model._meta.concrete_fields if f.related_model is Person]
    people = [name for name in people if name in shown]
    of_people = (f"{name}__{column}" for name in people for column in ("public_id", "name"))
    for row in rows.values(*shown, *of_people):
        for name in people:
            public_id, called = row.pop(f"{name}__public_id"), row.pop(f"{name}__name")
            row[name] = {"id": public_id, "name": called} if called else None
        yield {key.replace("__", "_"): value for key, value in row.items()}


def _listed(name: str, pieces: Iterable[Iterable[Row]]) -> Iterator[str]:
    yield f',\n"{name}": ['
    comma = ""
    for rows in pieces:
        text = ",".join(f"\n  {_json(row)}" for row in rows)
        yield text and comma + text
        comma = "," if text else comma
    yield "\n]" if comma else "]"


def _json(value: object) -> str:
    return json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False)
