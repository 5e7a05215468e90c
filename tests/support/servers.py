"""The site itself, as real processes on loopback."""

import atexit
import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

from tests.support.programs import ROOT, Process, free_port

_FROM_THE_CHECKOUT = (sys.executable, ROOT / "manage.py")
_SET_UP = """
from django.core.management import call_command
from icehouse.hosting.static import with_static_files
call_command("migrate")
with_static_files(None)
"""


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

    Migrating and compressing are two thirds of a first start, so it is given a copy of their
    result, unless it starts `from_scratch` or has a data folder of the test's own.
    The copy has no record of a key, so it takes that of its new folder.
    """

    ready = "Press Ctrl+C to stop."

    def __init__(self, *flags, from_scratch=False, **variables):
        super().__init__(*flags, **variables)
        self._is_usual = not (from_scratch or "ICEHOUSE_DATA_DIR" in variables)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.socket_url = f"ws://127.0.0.1:{self.port}"

    def start(self):
        static, database = self.data_dir / "static", self.data_dir / "icehouse.sqlite3"
        if self._is_usual and not static.exists():
            shutil.copytree(_set_up_once() / static.name, static)
            if not (database.exists() or self.env.get("DATABASE_URL")):
                shutil.copy(_set_up_once() / database.name, database)
        return super().start()

    def command(self):
        return [*self.program, "serve", "--port", str(self.port), *self.flags]


class Worker(_Site):
    """`icehouse worker`. Give it the DATABASE_URL and REDIS_URL of a migrated site."""

    ready = "The worker is running."

    def command(self):
        return [*self.program, "worker", *self.flags]


@cache
def _set_up_once():
    site = _Site()
    atexit.register(site.close)
    site.shell(_SET_UP)
    return site.data_dir
