import sys

import httpx
import pytest

from tests.support.programs import ROOT, wait_until
from tests.support.servers import Server
from tests.support.sweeps import sampled


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
@sampled("sqlite")
def test_a_hung_job_delays_no_bot_and_outlives_its_worker(database, request, tmp_path):
    variables = {"PYTHONPATH": ROOT, "DJANGO_SETTINGS_MODULE": "icehouse.settings"}
    if database == "postgresql":
        variables["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
    runs = tmp_path / "runs"
    runs.touch()
    with Server(program=(sys.executable, "-m", "tests.jobs.site"), **variables) as server:
        kind = "from icehouse.jobs.kinds import registered; registered['note']"
        server.shell(f"{kind}.store(folder={str(tmp_path)!r})")
        wait_until(runs.read_text, "the job to start")

        plan = {"game": "ambush", "name": "Ann", "seat": 2, "bots": {"1": "easy"}}
        table = httpx.post(f"{server.url}/api/v1/tables", json=plan).raise_for_status().json()
        address = f"{server.url}/api/v1/tables/{table['id']}"
        wait_until(lambda: httpx.get(address).json()["turn"] == 1, "the bot's move")
        assert runs.read_text() == "run\n"

        server.kill()
        (tmp_path / "go").touch()
        server.start()
        wait_until(lambda: runs.read_text() == "run\nrun\n", "the job to run again")
        count = "from icehouse.jobs.models import Job; print(Job.objects.count())"
        wait_until(lambda: server.shell(count) == "0", "the job to be done")
