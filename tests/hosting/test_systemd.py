"""No systemd runs here: it reads the unit, and the unit's command is run without it."""

import shlex
import subprocess
import sys
from configparser import ConfigParser
from pathlib import Path

import httpx

from tests.support.programs import ROOT, program
from tests.support.servers import Server

INSTALLED = Path(sys.executable).parent
UNIT = (ROOT / "deploy/icehouse.service").read_text().replace("/opt/icehouse/bin", str(INSTALLED))


def test_systemd_has_no_complaint(tmp_path):
    (unit := tmp_path / "icehouse.service").write_text(UNIT)
    done = subprocess.run(
        [program("systemd-analyze"), "verify", unit], capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stderr
    assert unit.name not in done.stderr  # A misspelt key is only a warning.


def test_its_command_serves_from_the_one_folder_it_may_write_and_stops_cleanly():
    (parsed := ConfigParser()).read_string(UNIT)
    service = parsed["Service"]
    assert service["Environment"] == f"ICEHOUSE_DATA_DIR=/var/lib/{service['StateDirectory']}"
    executable, command, *flags = shlex.split(service["ExecStart"])
    assert command == "serve"
    with Server(*flags, program=[executable]) as site:
        assert httpx.get(f"{site.url}/healthz", timeout=30).status_code == 200
        assert site.stop() == 0
