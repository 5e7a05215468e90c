"""How long a server or a worker waits for PostgreSQL, and lets others wait for it."""

from typing import Any

import psycopg
from psycopg.pq import TransactionStatus

#: In seconds. Each outlasts the one before, so a frozen process loses its locks before those who
#: wait for them give up, and a live server ends a query before its client takes it for hung.
_IDLE_IN_TRANSACTION, _LOCK, _STATEMENT, _ANSWER = 5, 12, 20, 25
_GREETING = 5

_BOUNDS = f"""
    SET idle_in_transaction_session_timeout = '{_IDLE_IN_TRANSACTION}s';
    SET lock_timeout = '{_LOCK}s';
    SET statement_timeout = '{_STATEMENT}s';
    SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 3
"""


class Connection(psycopg.Connection[Any]):
    """Gives up on a server that keeps the connection open and says nothing, as libpq never does."""

    _patience: float | None = None

    def check(self, *, bounded: bool) -> None:
        """Raises unless the server answers soon. If `bounded`, so does every later wait."""
        statement = _BOUNDS if bounded and self._patience is None else ""
        self._patience, self.autocommit = _GREETING, True
        self.execute(statement)
        self._patience = _ANSWER if bounded else None

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        try:
            return super().wait(gen, interval, timeout or self._patience)
        except psycopg.InternalError as error:
            if error.diag.severity_nonlocalized != "FATAL":
                raise
            # The server has hung up, as on a transaction left idle. That is an outage, and no bug.
            raise psycopg.OperationalError(str(error)) from None
        except psycopg.OperationalError as error:
            if self.pgconn.transaction_status != TransactionStatus.ACTIVE:
                raise
            self.close()  # Or else the rollback would wait as long again.
            raise psycopg.OperationalError(f"PostgreSQL gives no answer: {error}") from None
