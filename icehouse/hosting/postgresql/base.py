"""Django's PostgreSQL backend, with a quicker check of pooled connections."""

import time
from typing import Any

import psycopg
from django.db.backends.postgresql import base

from icehouse.hosting.postgresql import waits_are_bounded
from icehouse.hosting.postgresql.waits import Connection

#: After a server has kept one caller waiting in vain, those queued behind are refused at once.
_REST_SECONDS = 1

#: The aliases whose server has failed and not answered since, with when to try it again.
_in_doubt: dict[str, float] = {}


class DatabaseWrapper(base.DatabaseWrapper):
    """Checks each connection that it takes from the pool, and renews them all if one is dead.

    The pool's own check tries them one by one with ever longer pauses, so after a restart of
    PostgreSQL it runs out of time before it reaches a live one.
    """

    def __init__(self, settings_dict: dict[str, Any], *args: Any, **kwargs: Any) -> None:
        if pool := settings_dict["OPTIONS"].get("pool"):
            pool["connection_class"] = Connection
        super().__init__(settings_dict, *args, **kwargs)

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if not self.pool:
            return super().get_new_connection(conn_params)
        if self.pool.closed or self.alias in _in_doubt:
            self._probe_server(conn_params)
        connection = super().get_new_connection(conn_params)
        try:
            return self._checked(connection)
        except psycopg.Error:
            self._probe_server(conn_params)
            return self._checked(super().get_new_connection(conn_params))

    def _checked(self, connection: Connection) -> Connection:
        assert self.pool
        try:
            connection.check(bounded=waits_are_bounded.is_set())
        except psycopg.Error:
            self.pool.drain()
            self.pool.putconn(connection)
            raise
        return connection

    def _probe_server(self, conn_params: dict[str, Any]) -> None:
        """Raise at once if the server is away. The pool would wait, and then give no reason."""
        if time.monotonic() < _in_doubt.get(self.alias, 0):
            raise psycopg.errors.ConnectionTimeout("connection timeout expired")
        try:
            psycopg.connect(**conn_params).close()
        except psycopg.Error as error:
            is_hung = isinstance(error, psycopg.errors.ConnectionTimeout)
            _in_doubt[self.alias] = time.monotonic() + _REST_SECONDS * is_hung
            raise
        _in_doubt.pop(self.alias, None)
