from typing import Any

import psycopg
from django.db.backends.postgresql import base

#: The aliases whose server has failed, and has not answered since.
_in_doubt: set[str] = set()


class DatabaseWrapper(base.DatabaseWrapper):
    """Checks each connection that it takes from the pool, and renews them all if one is dead.

    The pool's own check tries them one by one with ever longer pauses, so after a restart of
    PostgreSQL it runs out of time before it reaches a live one.
    """

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if not self.pool:
            return super().get_new_connection(conn_params)
        if self.pool.closed or self.alias in _in_doubt:
            self._knock(conn_params)
        connection = super().get_new_connection(conn_params)
        try:
            self.pool.check_connection(connection)
        except psycopg.Error:
            self.pool.drain()
            self.pool.putconn(connection)
            self._knock(conn_params)
            return super().get_new_connection(conn_params)
        return connection

    def _knock(self, conn_params: dict[str, Any]) -> None:
        """Fail at once and with the reason. The pool would wait, and give none."""
        try:
            psycopg.connect(**conn_params).close()
        except psycopg.Error:
            _in_doubt.add(self.alias)
            raise
        _in_doubt.discard(self.alias)
