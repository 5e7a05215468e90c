"""The whole production set-up on loopback."""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import httpx
import psycopg
import redis

from tests.support.programs import wait_until
from tests.support.servers import Server, Worker
from tests.support.services import Caddy, Postgres, Redis

_WEB = (sys.executable, Path(__file__).with_name("web.py"))
_HOLD = """
    CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql
    AS 'BEGIN PERFORM pg_advisory_xact_lock_shared(1); RETURN NULL; END';
    CREATE CONSTRAINT TRIGGER hold AFTER INSERT ON tables_entry INITIALLY {when} FOR EACH ROW
    WHEN (NEW.kind = 'played' AND current_setting('application_name') ~ '{names}')
    EXECUTE FUNCTION hold()
"""


class Unanswered(Exception):
    """The proxy found no web process, or that found no database. Asking again is safe."""


def together(*steps):
    """Take all the steps at once, and return their results."""
    with ThreadPoolExecutor(len(steps)) as pool:
        return [future.result() for future in [pool.submit(step) for step in steps]]


class Cluster(ExitStack):
    """PostgreSQL, Redis, and two web processes and two workers behind the project's Caddyfile."""

    def start(self, folder):
        self.proxy = self.enter_context(closing(Caddy()))
        self.redis = self.enter_context(Redis())
        self.postgres = self.enter_context(Postgres())
        self.secrets = set()
        self._blindfold = folder / "blindfold"
        shared = {
            "DATABASE_URL": self.postgres.url,
            "REDIS_URL": self.redis.url,
            "ICEHOUSE_URL": self.proxy.url,
            "ICEHOUSE_PROXIES": 1,
            "ICEHOUSE_RATE_LIMITS": "on",
            "ICEHOUSE_DATA_DIR": folder,
            "BLINDFOLD": self._blindfold,
        }
        flags = ("--no-migrate", "--no-worker")
        self.webs = [Server(*flags, program=_WEB, PGAPPNAME=f"web{n}", **shared) for n in (1, 2)]
        self.workers = [Worker(PGAPPNAME=f"worker{n}", **shared) for n in (1, 2)]
        self.sites = [*self.webs, *self.workers]
        for site in self.sites:
            self.callback(site.close)
        self.webs[0].set_up().manage("migrate")
        self.revive()
        self.proxy.serve(*self.webs)

    def revive(self):
        """Start whatever is not running, and forget what the limits have counted."""
        for tier in ([self.postgres, self.redis], self.sites):
            if stopped := [process.start for process in tier if not process.running]:
                together(*stopped)
        with redis.Redis.from_url(self.redis.url) as client:
            client.flushall()

    def api(self, front=None):
        """A client of one web process, or else of the proxy. It raises `Unanswered`."""
        address, hooks = f"{(front or self.proxy).url}/api/v1/", {"response": [self._inspect]}
        return self.enter_context(httpx.Client(base_url=address, timeout=60, event_hooks=hooks))

    def _inspect(self, response):
        if response.status_code in (502, 503):
            raise Unanswered(response.read().decode())
        if response.status_code == 201:
            given = json.loads(response.read())
            self.secrets |= {given[key] for key in ("token", "invite") if key in given}

    def query(self, sql, *values):
        """The first column of what the database itself holds."""
        with psycopg.connect(self.postgres.url) as connection:
            return [row[0] for row in connection.execute(sql, values)]

    def present(self, table_id):
        """The seats that are shown as here."""
        sql = "SELECT number FROM tables_seat WHERE table_id = %s AND is_here ORDER BY number"
        return self.query(sql, table_id)

    def watchers(self, table_id):
        return self.query("SELECT watchers FROM tables_table WHERE id = %s", table_id)[0]

    def verify(self):
        self.webs[0].manage("verify")

    @contextmanager
    def redis_alone(self):
        """Keep the heartbeat from finding changes."""
        self._blindfold.touch()
        try:
            yield
        finally:
            self._blindfold.unlink()

    @contextmanager
    def caught_in_mid_move(self, processes, *, committing):
        """Gives one of these processes, held up while it stores a move.

        If it is `committing`, the move will stand even if the process never hears so.
        """
        named = {process.env["PGAPPNAME"]: process for process in processes}
        when = "DEFERRED" if committing else "IMMEDIATE"
        held = "SELECT application_name FROM pg_stat_activity WHERE wait_event = 'advisory'"
        with psycopg.connect(self.postgres.url, autocommit=True) as connection:
            connection.execute("SELECT pg_advisory_lock(1)")
            connection.execute(_HOLD.format(when=when, names="|".join(named)))
            try:
                yield named[wait_until(lambda: self.query(held), "a move")[0]]
            finally:
                connection.execute("SELECT pg_advisory_unlock(1)")
                connection.execute("DROP FUNCTION hold CASCADE")

    @contextmanager
    def frozen_in_its_heartbeat(self, web):
        """Stop a web process just as it takes the lock that every heartbeat needs."""
        waiting = "SELECT 1 FROM pg_stat_activity WHERE application_name = %s AND "
        waiting += "wait_event_type = 'Lock'"
        with psycopg.connect(self.postgres.url) as ahead:
            ahead.execute("SELECT FROM tables_pulse FOR UPDATE")
            wait_until(lambda: self.query(waiting, web.env["PGAPPNAME"]), "a heartbeat")
            with web.frozen():
                ahead.rollback()
                yield
