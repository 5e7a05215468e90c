"""The few queries of every move, compiled once.

The ORM takes several times longer to build such a query than the database takes to run it. The
SQL and the conversions still come from the models, so nothing here names a column.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model
from django.db.models.base import ModelState

_M = TypeVar("_M", bound=Model)


def fetch(model: type[_M], field: str, value: str, *, lock: bool = False) -> list[_M]:
    """The rows whose text `field` equals `value`."""
    connection = connections[DEFAULT_DB_ALIAS]
    sql, names, conversions = _select(model, field, lock)
    with connection.cursor() as cursor:
        cursor.execute(sql, [value])
        rows = [list(row) for row in cursor.fetchall()]
    for row in rows:
        for column, convert, expression in conversions:
            row[column] = convert(row[column], expression, connection)
    return [_revive(model, zip(names, row, strict=True)) for row in rows]


def update(row: Model, names: Sequence[str]) -> None:
    """Store some fields of a row that exists."""
    if names:
        _write(*_update(type(row), *names), [row])


def insert(rows: Sequence[Model]) -> None:
    """Store new rows of one model. The database numbers them, and they are not told."""
    if rows:
        _write(*_insert(type(rows[0])), rows)


def _revive(model: type[_M], values: Iterable[tuple[str, Any]]) -> _M:
    """As unpickling does. `Model.__init__` would set each field through its descriptor."""
    row = model.__new__(model)
    row._state = ModelState()
    row._state.db, row._state.adding = DEFAULT_DB_ALIAS, False
    vars(row).update(values)
    return row


def _write(sql: str, fields: Sequence[Any], rows: Iterable[Model]) -> None:
    connection = connections[DEFAULT_DB_ALIAS]
    with connection.cursor() as cursor:
        for row in rows:
            values = [f.get_db_prep_save(getattr(row, f.attname), connection) for f in fields]
            cursor.execute(sql, values)


@cache
def _select(model: type[Model], field: str, lock: bool) -> tuple[str, list[str], list[Any]]:
    rows = model._base_manager.filter(**{field: "?"})
    compiler: Any = (rows.select_for_update() if lock else rows).query.get_compiler(
        DEFAULT_DB_ALIAS
    )
    sql, _placeholder = compiler.as_sql()
    columns = [column for column, _sql, _alias in compiler.select]
    conversions = [
        (place, convert, expression)
        for place, (converters, expression) in compiler.get_converters(columns).items()
        for convert in converters
    ]
    return sql, [column.target.attname for column in columns], conversions


@cache
def _update(model: type[Model], *names: str) -> tuple[str, list[Any]]:
    fields, key = [model._meta.get_field(name) for name in names], model._meta.pk
    changes = ", ".join(f"{_column(field)} = %s" for field in fields)
    return f'UPDATE "{model._meta.db_table}" SET {changes} WHERE {_column(key)} = %s', [
        *fields,
        key,
    ]


@cache
def _insert(model: type[Model]) -> tuple[str, list[Any]]:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns, blanks = ", ".join(map(_column, fields)), ", ".join(["%s"] * len(fields))
    return f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({blanks})', fields


def _column(field: Any) -> str:
    return f'"{field.column}"'
