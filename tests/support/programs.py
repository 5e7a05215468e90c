"""Finding the programs that some tests need, and running them for a while."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest

ROOT = Path(__file__).resolve().parents[2]

_HOW_TO_GET = {
    "caddy": "install Caddy 2.10 or later, from caddyserver.com or conda-forge",
    "chromium": "install Chromium or Chrome (Debian: apt install chromium), or set CHROMIUM",
    "docker-compose": "install docker-compose 2 or later, from docker.com or conda-forge",
    "firefox": "install Firefox (Debian: apt install firefox-esr)",
    "geckodriver": "install geckodriver, from conda-forge",
    "git": "install Git (Debian: apt install git)",
    "initdb": "install PostgreSQL (Debian: apt install postgresql)",
    "msgfmt": "install GNU gettext (Debian: apt install gettext)",
    "nginx": "install nginx (Debian: apt install nginx)",
    "redis-server": "install Redis (Debian: apt install redis-server)",
    "systemd-analyze": "install systemd (Debian: apt install systemd)",
    "WebKitWebDriver": "install WebKitGTK's driver (Debian: apt install webkit2gtk-driver)",
    "Xvfb": "install Xvfb (Debian: apt install xvfb)",
}
_OTHER_NAMES = {
    "chromium": [
        "chromium-browser",
        "google-chrome",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    ],
    "firefox": ["firefox-esr"],
    "initdb": sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True),
    "nginx": ["/usr/sbin/nginx"],
}


def program(name):
    """The path of a program, or a skip that says how to get it."""
    chosen = os.environ.get(name.upper().replace("-", "_"))
    fetched = ROOT / ".tools" / "bin" / name  # Where .ci/run puts what Debian lacks.
    for candidate in [chosen, fetched, name, *_OTHER_NAMES.get(name, [])]:
        if candidate and (path := shutil.which(str(candidate))):
            return path
    pytest.skip(f"{name} is missing: {_HOW_TO_GET[name]}")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, what="the condition", seconds=30):
    """Poll until `condition()` is true, and return its value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s in vain for {what}.")
        time.sleep(0.05)
    return value


class Process:
    """A program with a throwaway folder. It can be stopped, killed and started again."""

    ready = ""
    """What it logs once it is at work."""

    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix=f"icehouse-{type(self).__name__.lower()}-"))
        self._log_file = self.folder / "log"
        self._log_file.touch()
        self._process = None

    def command(self):
        raise NotImplementedError

    def options(self):
        """Further arguments for `subprocess.Popen`."""
        return {}

    @property
    def pid(self):
        return self._process.pid

    @property
    def running(self):
        return self._process is not None and self._process.poll() is None

    @property
    def log(self):
        """All that it has printed, over all its starts."""
        return self._log_file.read_text("utf-8", "replace")

    def start(self):
        assert not self.running
        earlier = len(self.log)
        with self._log_file.open("ab") as log:
            self._process = subprocess.Popen(
                self.command(),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                **{"cwd": self.folder, **self.options()},
            )
        with suppress(TimeoutError):
            wait_until(lambda: self.ready in self.log[earlier:] or not self.running, seconds=120)
        if self.ready not in self.log[earlier:]:
            self.kill()
            raise RuntimeError(f"{type(self).__name__} did not start:\n{self.log[earlier:]}")
        return self

    def stop(self):
        """Ask it to stop, wait, and return its exit status."""
        if self.running:
            self._ask_to_stop()
            try:
                self._process.wait(30)
            finally:
                self.kill()
        return self._process and self._process.returncode

    def _ask_to_stop(self):
        self._process.terminate()

    def kill(self):
        """`kill -9`, and the same for its children, so that none outlives the tests."""
        if self.running:
            children = psutil.Process(self.pid).children(recursive=True)
            self._process.kill()
            self._process.wait()
            for child in children:
                with suppress(psutil.NoSuchProcess):
                    child.kill()

    @contextmanager
    def frozen(self):
        """SIGSTOP, for its children too: its connections stay open, and nothing answers."""
        parent = psutil.Process(self.pid)
        parent.suspend()
        children = parent.children(recursive=True)
        try:
            for child in children:
                with suppress(psutil.NoSuchProcess):
                    child.suspend()
            yield
        finally:
            for process in (*children, parent):
                with suppress(psutil.NoSuchProcess):
                    process.resume()

    def restart(self):
        self.stop()
        return self.start()

    def close(self):
        """Stop it for good, and delete its folder."""
        try:
            self.stop()
        finally:
            shutil.rmtree(self.folder, ignore_errors=True)

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, *exception):
        self.close()
