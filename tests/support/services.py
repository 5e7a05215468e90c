"""Throwaway PostgreSQL, Redis and Caddy servers on loopback. Each keeps its port and its data."""

import os
import shutil
import signal
import subprocess
import uuid
from pathlib import Path

import psycopg

from tests.support.programs import ROOT, Process, free_port, program


def dump(url):
    """A PostgreSQL database, as SQL."""
    return subprocess.check_output([_postgres_tool("pg_dump"), "--no-owner", url])


def load(url, sql):
    """Fill a PostgreSQL database from the bytes of a dump."""
    psql = [_postgres_tool("psql"), "--set=ON_ERROR_STOP=1", url]
    subprocess.run(psql, input=sql, stdout=subprocess.DEVNULL, check=True)


def _postgres_tool(name):
    return Path(program("initdb")).resolve().with_name(name)


class Postgres(Process):
    """Unless it is `durable`, it never waits for the disk. Only a power cut would show that."""

    ready = "ready to accept connections"

    def __init__(self, *, durable=True):
        self._flags = ["-Ddata", "-h127.0.0.1", "-k", "", f"--fsync={'on' if durable else 'off'}"]
        initdb = _postgres_tool("initdb")
        super().__init__()
        self.port = free_port()
        self.url = self._url("postgres")
        if self._as_root():
            shutil.chown(self.folder, "nobody")
        subprocess.run(
            [initdb, "-Ddata", "-Uicehouse", "-Atrust", "-EUTF8", "--no-sync"],
            cwd=self.folder,
            check=True,
            stdout=subprocess.DEVNULL,
            **self.options(),
        )

    def new_database(self):
        """Create an empty database, and return its URL."""
        name = f"site_{uuid.uuid4().hex}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def command(self):
        return [_postgres_tool("postgres"), f"-p{self.port}", *self._flags]

    def options(self):
        locale = {"LC_ALL": "", "LANG": "C.UTF-8", "LC_MESSAGES": "C"}
        return {"env": os.environ | locale, "user": "nobody" if self._as_root() else None}

    def _ask_to_stop(self):
        self._process.send_signal(signal.SIGINT)  # SIGTERM would wait for every client to leave.

    def _url(self, name):
        return f"postgres://icehouse@127.0.0.1:{self.port}/{name}"

    @staticmethod
    def _as_root():
        """PostgreSQL refuses to run as root."""
        return hasattr(os, "geteuid") and os.geteuid() == 0


class Redis(Process):
    ready = "Ready to accept connections"

    def __init__(self):
        self._program = program("redis-server")
        super().__init__()
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        return [self._program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]


class Caddy(Process):
    """The project's own Caddyfile. Give the servers its `url`, then call `serve`."""

    ready = "serving initial configuration"

    def __init__(self, *, https=False):
        self._program = program("caddy")
        super().__init__()
        self.port = free_port()
        # For the name localhost, Caddy signs a certificate itself and asks no one.
        self.url = f"https://localhost:{self.port}" if https else f"http://127.0.0.1:{self.port}"
        self.socket_url = self.url.replace("http", "ws", 1)
        self.root_certificate = self.folder / "caddy/pki/authorities/local/root.crt"

    def serve(self, *servers):
        """Start in front of these servers."""
        self.servers = servers
        return self.start()

    def command(self):
        return [self._program, "run", "--config", ROOT / "Caddyfile"]

    def options(self):
        upstreams = " ".join(f"127.0.0.1:{server.port}" for server in self.servers)
        variables = {
            "ICEHOUSE_URL": self.url,
            "PROXY_UPSTREAMS": f"servers {upstreams}",
            "PROXY_BIND": "127.0.0.1",
            "PROXY_HTTP_PORT": str(free_port() if "https" in self.url else self.port),
            "XDG_DATA_HOME": str(self.folder),
            "XDG_CONFIG_HOME": str(self.folder),
        }
        return {"env": os.environ | variables}
