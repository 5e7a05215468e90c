"""No Docker engine is needed: Compose reads the file, and what it would run is run natively."""

import json
import os
import re
import subprocess
from contextlib import closing
from pathlib import Path

import httpx
import pytest

from tests.support.programs import ROOT, program
from tests.support.servers import Server, Worker, site_environment
from tests.support.services import Caddy

URL = "https://games.example.org"


def configured(**variables):
    compose = [program("docker-compose"), "--env-file", os.devnull, "config", "--format", "json"]
    output = subprocess.check_output(compose, cwd=ROOT, env=site_environment(**variables))
    return json.loads(output)["services"]


@pytest.fixture(scope="module")
def services():
    return configured(ICEHOUSE_URL=URL)


def test_whatever_keeps_running_has_a_health_check(services):
    lasting = {name for name, service in services.items() if "restart" in service}
    assert lasting == {"proxy", "web", "worker", "postgres", "redis"}
    assert all(services[name]["healthcheck"]["test"] for name in lasting)


def test_only_the_proxy_is_reached_from_outside(services):
    assert [name for name, service in services.items() if "ports" in service] == ["proxy"]


def test_the_sites_processes_share_their_settings_and_their_key(services):
    web = services["web"]
    assert web["environment"]["ICEHOUSE_URL"] == URL
    assert web["environment"]["ICEHOUSE_PROXIES"] == "1"  # Its proxy is not on loopback.
    assert {"type": "volume", "source": "site", "target": "/data", "volume": {}} in web["volumes"]
    for name in ("worker", "migrate"):
        assert services[name]["environment"] == web["environment"]
        assert services[name]["volumes"] == web["volumes"]


def test_the_owners_choices_reach_the_site():
    chosen = {
        f"ICEHOUSE_{name}": name for name in ("ACCESS", "CHAT", "OWNER", "CONTACT", "BACKUPS")
    }
    assert chosen.items() <= configured(**chosen)["web"]["environment"].items()


def test_no_secret_is_written_down(services):
    for service in services.values():
        for name, value in service.get("environment", {}).items():
            assert not re.search("(PASSWORD|KEY)$", name)
            assert not re.search("://[^/]*:[^/]*@", value)


def test_the_password_is_made_up_once(services, tmp_path):
    command = [part.replace("$$", "$") for part in services["password"]["command"]]

    def password(file):
        subprocess.run(command, env=os.environ | {"FILE": str(file)}, check=True)
        return file.read_text()

    first = password(tmp_path / "one")
    assert len(first) > 40
    assert password(tmp_path / "one") == first != password(tmp_path / "two")


def test_the_commands_run_and_pass_their_health_checks(services, postgres, redis, tmp_path):
    variables = services["web"]["environment"] | {
        "DATABASE_URL": postgres.new_database(),
        "DATABASE_PASSWORD_FILE": os.devnull,
        "REDIS_URL": redis.url,
        "ICEHOUSE_DATA_DIR": tmp_path,
    }

    def here(parts):
        return [part.replace("/tmp/alive", str(tmp_path / "alive")) for part in parts]

    with (
        closing(Server(*services["web"]["command"][2:], **variables)) as web,
        closing(Worker(*here(services["worker"]["command"][2:]), **variables)) as worker,
    ):
        worker_check = here(services["worker"]["healthcheck"]["test"])[1]
        assert subprocess.call(worker_check, shell=True) != 0
        web.manage(*services["migrate"]["command"][1:])
        web.start()
        worker.start()
        assert subprocess.call(worker_check, shell=True) == 0
        web.shell(services["web"]["healthcheck"]["test"][-1].replace(":8000", f":{web.port}"))
        page = httpx.get(web.url, headers={"Host": "games.example.org"})
        assert page.headers["Location"] == f"{URL}/"


def test_the_proxy_finds_the_web_containers_and_asks_for_a_certificate(services):
    adapt = [program("caddy"), "adapt", "--config", ROOT / "Caddyfile"]
    config = subprocess.check_output(adapt, env=os.environ | services["proxy"]["environment"])
    [site] = json.loads(config)["apps"]["http"]["servers"].values()
    [route] = site["routes"]
    assert site["listen"] == ["0.0.0.0:443"]
    assert route["match"] == [{"host": ["games.example.org"]}]
    upstreams = route["handle"][0]["routes"][0]["handle"][-1]["dynamic_upstreams"]
    assert (upstreams["name"], upstreams["port"]) == ("web", "8000")


def test_the_proxy_serves_every_page_though_its_address_ends_in_a_slash(services):
    class AsInCompose(Caddy):
        def command(self):
            parts = (part.replace("$$", "$") for part in services["proxy"]["command"])
            return [part.replace("/etc/caddy/", "") for part in parts]

        def options(self):
            path = f"{Path(program('caddy')).parent}{os.pathsep}{os.defpath}"
            variables = {"ICEHOUSE_URL": f"{self.url}/", "PATH": path}
            return {"env": super().options()["env"] | variables, "cwd": ROOT}

    with (
        closing(AsInCompose()) as proxy,
        Server(ICEHOUSE_URL=f"{proxy.url}/", ICEHOUSE_PROXIES=1) as web,
    ):
        proxy.serve(web)
        assert "Rules" in httpx.get(f"{proxy.url}/learn", timeout=30).text
        assert "without its last slash" in web.log


def test_the_number_of_web_processes_outlasts_an_upgrade(services):
    assert services["web"]["deploy"]["replicas"] == 2
