"""Sets up `.venv` with the pinned packages. It needs only the standard library."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
#: Another folder keeps the packages of a second Python apart.
_VENV = ROOT / (os.environ.get("ICEHOUSE_VENV") or ".venv")
_PYTHON = _VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
_OLDEST_PYTHON = (3, 11)
_BUILD_TOOLS = ["editables", "hatchling", "mypy", "setuptools"]
#: What an install is made from: the pins, and the engine that it compiles.
_INPUTS = (
    "pyproject.toml",
    "constraints.txt",
    "hatch_build.py",
    "games/engine/*.py",
    "games/*/node*.py",
)


def prepare(*, dev: bool) -> None:
    """Install the project, with its tools if `dev`. Does nothing while it is up to date."""
    inputs = [path.read_bytes() for pattern in _INPUTS for path in sorted(ROOT.glob(pattern))]
    wanted = hashlib.sha256(b"".join([os.fsencode(ROOT), *inputs])).hexdigest()
    stamp = _VENV / ("installed-dev" if dev else "installed")
    if _PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    if sys.version_info < _OLDEST_PYTHON:
        sys.exit(f"Icehouse needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    print(f"Installing packages into {_VENV}. This takes a minute or two, once.", flush=True)
    install = [
        *_pip(),
        "install",
        "--quiet",
        "--disable-pip-version-check",
        "-c",
        "constraints.txt",
    ]
    # The build tools go in first, since pip would not hold an isolated build to the pins.
    project = ["--no-build-isolation", "--editable", ".[dev]" if dev else "."]
    for packages in (_BUILD_TOOLS, project):
        if subprocess.call([*install, *packages], cwd=ROOT):
            sys.exit("The packages could not be installed: see pip's message above.")
    stamp.write_text(wanted)
    (_VENV / "installed").write_text(wanted)


def hand_over(*arguments: str) -> None:
    """Become the environment's Python, so that signals and the exit status are its own."""
    command = [str(_PYTHON), *arguments]
    if os.name != "nt":
        os.execv(_PYTHON, command)
    with subprocess.Popen(command) as process:
        try:
            process.wait()
        except KeyboardInterrupt:  # Ctrl+C has reached it too.
            process.wait()
    sys.exit(process.returncode)


def _pip() -> list[str]:
    python = str(_PYTHON)
    if not _PYTHON.exists():
        _succeeds(sys.executable, "-m", "venv", "--clear", "--without-pip", str(_VENV))
    if _succeeds(python, "-m", "pip", "--version") or _succeeds(python, "-m", "ensurepip"):
        return [python, "-m", "pip"]
    # Debian and Ubuntu leave ensurepip out of Python.
    outer = [sys.executable, "-m", "pip", "--python", python]
    if _succeeds(*outer, "--version"):
        return outer
    sys.exit(f"Cannot set up {_VENV}. On Debian or Ubuntu, first: sudo apt install python3-venv")


def _succeeds(*command: str) -> bool:
    try:
        return subprocess.run(command, capture_output=True, check=False).returncode == 0
    except OSError:
        return False
