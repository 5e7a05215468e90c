"""A search of the whole database, by somebody who knows how each part of it is stored."""

import zlib

from django.contrib.sessions.backends.db import SessionStore
from django.db import connection


def found(*words):
    """The tables and columns that hold any of these words, in any case."""
    places = set()
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            columns = [column[0] for column in cursor.description]
            for row in cursor.fetchall():
                for column, value in zip(columns, row, strict=True):
                    if any(word.lower() in _text(column, value).lower() for word in words):
                        places.add(f"{table}.{column}")
    return places


def _text(column, value):
    if isinstance(value, bytes | memoryview):
        return zlib.decompress(value).decode()
    return str(SessionStore().decode(value) if column == "session_data" else value)
