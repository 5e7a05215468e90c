"""The few queries that run very often, as in every move, compiled once.

The ORM takes several times longer to build such a query than the database takes to run it. The
SQL still comes from the models, so nothing here names a column.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import (
    CharField,
    DateField,
    DateTimeField,
    Field,
    JSONField,
    Model,
    PositiveIntegerField,
    TimeField,
    signals,
)
from pydantic_core import to_json

_M = TypeVar("_M", bound=Model)
#: These only read the value, unless the field is told to stamp the time.
_PLAIN_PRE_SAVES = {kind.pre_save for kind in (Field, DateField, DateTimeField, TimeField)}
_AS_THEY_ARE: dict[type, type] = {CharField: str, PositiveIntegerField: int}


class Condition(NamedTuple):
    """SQL that is true or false, and its parameters."""

    sql: str
    values: Sequence[Any] = ()

    def holds(self) -> bool:
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(f"SELECT 1 WHERE {self.sql}", self.values)
            return cursor.fetchone() is not None


def fetch(model: type[_M], field: str, value: str | int, *, lock: bool = False) -> list[_M]:
    """The rows whose `field` equals `value`."""
    connection = connections[DEFAULT_DB_ALIAS]
    sql, names, conversions = _select(model, field, lock)
    with connection.cursor() as cursor:
        cursor.execute(sql, [value])
        rows = [list(row) for row in cursor.fetchall()]
    for row in rows:
        for column, convert, expression in conversions:
            row[column] = convert(row[column], expression, connection)
    return [model.from_db(DEFAULT_DB_ALIAS, names, row) for row in rows]


def update(row: Model, names: Sequence[str], guards: Sequence[Condition] = ()) -> bool:
    """Store some fields of a row, if all the guards hold. Returns whether it was stored."""
    connection = connections[DEFAULT_DB_ALIAS]
    sql, fields = _update(type(row), *names)
    values = _values(row, fields, connection)
    for guard in guards:
        sql += f" AND {guard.sql}"
        values += guard.values
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return bool(cursor.rowcount)


def update_each(model: type[Model], names: Sequence[str], values: Iterable[Sequence[Any]]) -> None:
    """Store plain numbers in many rows. Each of `values` has those fields' values, then the key."""
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.executemany(_update(model, *names)[0], list(values))


def insert(rows: Sequence[Model]) -> None:
    """Store new rows of one model. The database numbers them, and they are not told."""
    if rows:
        connection = connections[DEFAULT_DB_ALIAS]
        sql, fields = _insert(type(rows[0]))
        with connection.cursor() as cursor:
            for row in rows:
                cursor.execute(sql, _values(row, fields, connection))


def _values(row: Model, fields: Iterable[Any], connection: Any) -> list[Any]:
    values, stored = [], vars(row)
    for field in fields:
        value, kind = stored[field.attname], type(field)
        if value is None or _AS_THEY_ARE.get(kind) is type(value):
            values.append(value)
        elif kind is JSONField:
            values.append(to_json(value).decode())  # Both databases read JSON from text.
        elif kind is DateTimeField:
            values.append(connection.ops.adapt_datetimefield_value(value))
        else:
            values.append(field.get_db_prep_save(value, connection))
    return values


@cache
def _select(model: type[Model], field: str, lock: bool) -> tuple[str, list[str], list[Any]]:
    rows = model._base_manager.filter(**{field: "0"})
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
    _require_plain(model, adding=False)
    fields, key = [model._meta.get_field(name) for name in names], model._meta.pk
    changes = ", ".join(f"{_column(field)} = %s" for field in fields)
    return f'UPDATE "{model._meta.db_table}" SET {changes} WHERE {_column(key)} = %s', [
        *fields,
        key,
    ]


@cache
def _insert(model: type[Model]) -> tuple[str, list[Any]]:
    _require_plain(model, adding=True)
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns, blanks = ", ".join(map(_column, fields)), ", ".join(["%s"] * len(fields))
    return f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({blanks})', fields


def _require_plain(model: type[Model], *, adding: bool) -> None:
    """Values are stored as they stand, so refuse a model that counts on `pre_save`."""
    if signals.pre_save.has_listeners(model):
        raise TypeError(f"{model.__name__} has a pre_save receiver: store it with the ORM.")
    for field in model._meta.concrete_fields:
        stamps = ("auto_now", "auto_now_add") if adding else ("auto_now",)
        is_stamped = any(getattr(field, stamp, False) for stamp in stamps)
        if is_stamped or type(field).pre_save not in _PLAIN_PRE_SAVES:
            raise TypeError(f"{field} needs pre_save: store its model with the ORM.")


def _column(field: Any) -> str:
    return f'"{field.column}"'
