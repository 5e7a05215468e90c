"""The site itself, as real processes on loopback."""

import os
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import psycopg

from tests.support.once import made_once
from tests.support.programs import ROOT, Process, free_port
from tests.support.services import Postgres, dump, load

_FROM_THE_CHECKOUT = (sys.executable, ROOT / "manage.py")
#: Not `icehouse migrate`, which would record the key of a folder that no test uses.
_MIGRATE = "from django.core.management import call_command; call_command('migrate')"
_COMPRESS = "from icehouse.hosting.static import with_static_files; with_static_files(None)"


def site_environment(**variables):
    """This process's environment, with none of the site's settings but those given."""
    theirs = ("ICEHOUSE_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(theirs)}
    return kept | {"PYTHONUTF8": "1"} | {name: str(value) for name, value in variables.items()}


class _Site(Process):
    def __init__(self, *flags, program=_FROM_THE_CHECKOUT, **variables):
        super().__init__()
        self.flags = flags
        self.program = program
        defaults = {"ICEHOUSE_DATA_DIR": self.folder / "data", "ICEHOUSE_RATE_LIMITS": "off"}
        self.env = site_environment(**defaults | variables)

    @property
    def data_dir(self):
        return Path(self.env["ICEHOUSE_DATA_DIR"])

    def options(self):
        return {"env": self.env}

    def set_up(self):
        """Copy in what it lacks of a first start's work: the static files, and the tables.

        They would take two thirds of that start. The tables have no record of a key yet.
        """
        static, sqlite = self.data_dir / "static", self.data_dir / "icehouse.sqlite3"
        if not static.exists():
            shutil.copytree(made_once(_data_folder) / static.name, static)
        if url := self.env.get("DATABASE_URL"):
            if _is_empty(url):
                load(url, made_once(_postgresql_dump).read_bytes())
        elif not sqlite.exists():
            shutil.copy(made_once(_data_folder) / sqlite.name, sqlite)
        return self

    def manage(self, *arguments, check=True, **variables):
        """Run `icehouse ARGUMENTS` on this site's data. Returns the finished process."""
        done = subprocess.run(
            [*self.program, *map(str, arguments)],
            env=self.env | {name: str(value) for name, value in variables.items()},
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )
        assert not (check and done.returncode), done.stdout + done.stderr
        return done

    def refusal(self, *arguments, **variables):
        """The one line with which `icehouse ARGUMENTS` must fail."""
        done = self.manage(*arguments, check=False, **variables)
        assert done.returncode == 1, done.stdout + done.stderr
        [line] = done.stderr.splitlines()
        return line

    def shell(self, code):
        """Run Python with Django set up on this site's data. Returns what it printed."""
        return self.manage("shell", "--no-imports", "--command", code).stdout.strip()


class Server(_Site):
    """`icehouse serve FLAGS`, with keyword arguments as its environment. It keeps its port.

    Its first start calls `set_up`, unless it is to start `from_scratch`.
    """

    ready = "Press Ctrl+C to stop."

    def __init__(self, *flags, from_scratch=False, **variables):
        super().__init__(*flags, **variables)
        self._from_scratch = from_scratch
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.socket_url = f"ws://127.0.0.1:{self.port}"

    def start(self):
        if not (self._from_scratch or self._process):
            self.set_up()
        return super().start()

    def command(self):
        return [*self.program, "serve", "--port", str(self.port), *self.flags]


class Worker(_Site):
    """`icehouse worker`. Give it the DATABASE_URL and REDIS_URL of a migrated site."""

    ready = "The worker is running."

    def command(self):
        return [*self.program, "worker", *self.flags]


def _data_folder(path):
    with closing(_Site(ICEHOUSE_DATA_DIR=path)) as site:
        site.shell(f"{_MIGRATE}; {_COMPRESS}")


def _postgresql_dump(path):
    with Postgres(durable=False) as postgres, closing(_Site(DATABASE_URL=postgres.url)) as site:
        site.shell(_MIGRATE)
        path.write_bytes(dump(postgres.url))


def _is_empty(url):
    with psycopg.connect(url) as database:
        return database.execute("SELECT to_regclass('django_migrations')").fetchone() == (None,)
