"""No wait on PostgreSQL is endless. tests/cluster/ shows what that does for a whole site."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from select import select

import psycopg
import pytest

from icehouse.hosting.postgresql import waits
from tests.support.servers import Server

SHOW_TIMEOUT = """
from django.db import connection
from icehouse.hosting.startup import bound_waits

def show():
    with connection.cursor() as cursor:
        print(cursor.execute("SHOW statement_timeout").fetchone()[0])
    connection.close()

show()
bound_waits()
show()
"""
LOSE_THE_POOL = """
import os, psycopg
from django.db import connection

connection.ensure_connection()
connection.pool.wait()
connection.close()
with psycopg.connect(os.environ["DATABASE_URL"]) as other:
    other.execute(
        "SELECT pg_terminate_backend(pid, 20000) FROM pg_stat_activity "
        "WHERE datname = current_database() AND pid <> pg_backend_pid()"
    )
print(connection.cursor().execute("SELECT 'answered'").fetchone()[0])
"""


@pytest.fixture
def connection(postgres):
    with waits.Connection.connect(postgres.url) as connection:
        yield connection


@pytest.mark.parametrize(
    ("bounded", "limits"), [(True, ("5s", "12s", "20s")), (False, ("0", "0", "0"))]
)
def test_only_a_bounded_connection_has_the_server_end_its_waits(connection, bounded, limits):
    connection.check(bounded=bounded)
    names = ("idle_in_transaction_session_timeout", "lock_timeout", "statement_timeout")
    assert tuple(connection.execute(f"SHOW {name}").fetchone()[0] for name in names) == limits


def test_the_sites_connections_are_bounded_only_once_it_says_so(postgres):
    with closing(Server(DATABASE_URL=postgres.new_database())) as site:
        assert site.shell(SHOW_TIMEOUT).split() == ["0", "20s"]


def test_the_first_query_succeeds_after_every_pooled_connection_has_died(postgres):
    with closing(Server(DATABASE_URL=postgres.new_database())) as site:
        assert site.shell(LOSE_THE_POOL) == "answered"


def test_a_query_to_a_hung_server_is_given_up(postgres, connection, monkeypatch):
    monkeypatch.setattr(waits, "_ANSWER", 0.2)
    connection.check(bounded=True)
    with ThreadPoolExecutor() as pool, postgres.frozen():
        query = pool.submit(connection.execute, "SELECT 1")
        with pytest.raises(psycopg.OperationalError, match="gives no answer"):
            query.result(timeout=20)
    assert connection.closed


def test_a_query_that_the_server_ends_leaves_the_connection_fit_for_use(connection):
    connection.check(bounded=True)
    with pytest.raises(psycopg.errors.QueryCanceled):
        connection.execute("SET statement_timeout = 10; SELECT pg_sleep(5)")
    assert connection.execute("SELECT 1").fetchone() == (1,)


def test_a_transaction_that_is_ended_for_idling_counts_as_an_outage(connection):
    connection.execute("SET idle_in_transaction_session_timeout = '10ms'")
    assert select([connection], [], [], 20)[0]  # The server's last word.
    with pytest.raises(psycopg.OperationalError):
        connection.commit()


def test_a_query_in_a_failed_transaction_does_not(connection):
    with pytest.raises(psycopg.DataError):
        connection.execute("SELECT 1 / 0")
    with pytest.raises(psycopg.InternalError):
        connection.execute("SELECT 1")
