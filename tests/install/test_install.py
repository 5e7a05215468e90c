"""The three ways to get the site: a clone, a wheel and a git URL. These tests use the network."""

import ast
import os
import re
import shutil
import subprocess
import sys
import tomllib
import venv
from importlib.metadata import packages_distributions
from pathlib import Path

import httpx
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from games import bots
from tests.api.remote import Remote
from tests.cluster.players import hear_until
from tests.support.programs import ROOT, program
from tests.support.servers import Server
from tests.support.sweeps import if_exhaustive, sampled

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
BIN = "Scripts" if os.name == "nt" else "bin"
#: Only the wheel compiles the engine. The clone and the git URL must do without a compiler.
IN_HASTE = os.environ | {"CC": "false", "PIP_COMPILE": "no"}
#: The compiler's optimiser would take most of the wheel's time. Of its flags, the last one counts.
UNOPTIMISED = os.environ | {"CC": """sh -c 'cc "$@" -O0' cc"""}
OFFLINE = ["--no-build-isolation", "--no-deps"]


class InstalledServer(Server):
    """It must set itself up from its own files."""

    def __init__(self, **variables):
        super().__init__(from_scratch=True, **variables)


class ServerFromClone(InstalledServer):
    def command(self):
        return [*self.program, "--port", str(self.port)]


def run(*command, **options):
    return subprocess.check_output(command, text=True, **options).strip()


def packages_folder(environment):
    ask = "import sysconfig; print(sysconfig.get_path('purelib'))"
    return Path(run(environment / BIN / "python", "-c", ask))


def assert_serves_whole_pages(site):
    for path in ("/", "/admin/login/"):
        page = httpx.get(site.url + path).raise_for_status()
        files = re.findall(r'"(/static/[^"]+)"', page.text)
        assert files
        assert [f for f in files if httpx.get(site.url + f).status_code != 200] == []


def assert_is_translated(site):
    for language, word in (("fr", "Règles"), ("pl", "Zasady")):
        page = httpx.get(f"{site.url}/learn", headers={"Accept-Language": language})
        assert word in page.text


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """The project's files as they stand, in a repository of their own, set up by `run.py`."""
    folder = tmp_path_factory.mktemp("install") / "a clone"
    made_here = shutil.ignore_patterns(".*", "__pycache__", "node_modules", "*.so", "*.pyd")
    shutil.copytree(ROOT, folder, ignore=made_here)
    git = [program("git"), "-C", folder, "-c", "user.name=Test", "-c", "user.email=test@localhost"]
    for command in (["init", "-q"], ["add", "."], ["commit", "-qm", "All", "--no-gpg-sign"]):
        run(*git, *command)
    assert "Installing" in run(sys.executable, folder / "scripts/run.py", "--help", env=IN_HASTE)
    return folder


@pytest.fixture(scope="module")
def wheel(clone):
    pip = [clone / ".venv" / BIN / "python", "-m", "pip", "--quiet"]
    run(*pip, "wheel", *OFFLINE, "--wheel-dir", clone.parent, clone, env=UNOPTIMISED)
    [wheel] = clone.parent.glob("*.whl")
    return wheel


def test_a_clone_runs_with_one_command_and_installs_only_once(clone):
    with ServerFromClone(program=[sys.executable, clone / "scripts/run.py"]) as site:
        assert_serves_whole_pages(site)
        assert "Installing" not in site.log
        assert "engine runs as plain Python" in site.log


@pytest.mark.parametrize("source", ["wheel", "git"])
@sampled("wheel")
def test_an_installed_site_runs_from_any_folder_in_every_language(clone, wheel, tmp_path, source):
    environment = tmp_path / "environment"
    venv.create(environment, symlinks=os.name != "nt")
    packages = packages_folder(environment)
    # It borrows the clone's dependencies, to save fetching them again, but not the clone's code.
    (packages / "borrowed.pth").write_text(str(packages_folder(clone / ".venv")))
    pip = [environment / BIN / "python", "-m", "pip", "--quiet"]
    target = wheel if source == "wheel" else f"git+{clone.as_uri()}"
    run(*pip, "install", *OFFLINE, "--ignore-installed", target, env=IN_HASTE)

    def installed_files():
        return {path for path in packages.rglob("*") if "__pycache__" not in path.parts}

    before = installed_files()
    # Nothing but the environment is on the path, so there is no gettext.
    with InstalledServer(program=[environment / BIN / "icehouse"], PATH=environment / BIN) as site:
        assert_serves_whole_pages(site)
        assert_is_translated(site)
        assert site.shell("import icehouse; print(icehouse.__file__)").startswith(str(packages))
        assert ("engine is compiled" in site.log) == (source == "wheel" and bots.is_compiled())
    assert installed_files() == before


def test_the_site_runs_on_the_oldest_packages_that_it_allows(
    clone, wheel, tmp_path, postgres, redis
):
    wanted = map(Requirement, PROJECT["dependencies"])
    oldest = [
        f"{each.name}=={bound.version}"
        for each in wanted
        for bound in each.specifier
        if bound.operator == ">="
    ]
    assert len(oldest) == len(PROJECT["dependencies"]), "Every dependency needs a lower bound."
    venv.create(tmp_path, symlinks=os.name != "nt")
    pip = [clone / ".venv" / BIN / "python", "-m", "pip", "--python", tmp_path / BIN / "python"]
    run(*pip, "install", "--quiet", "--no-compile", wheel, *oldest)

    several = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
    for services in (several, *if_exhaustive({})):
        with (
            InstalledServer(
                program=[tmp_path / BIN / "icehouse"], ICEHOUSE_RATE_LIMITS="on", **services
            ) as site,
            httpx.Client(base_url=f"{site.url}/api/v1/", timeout=60) as http,
        ):
            assert_serves_whole_pages(site)
            table = Remote(http, bots={"2": "easy"})
            with table.stream() as socket:
                table.play("1:Sa1")
                hear_until(socket, lambda heard: heard["turn"] == 2)
            for path in ("/healthz", f"/t/{table.id}/picture.png", "/api/v1/docs"):
                httpx.get(site.url + path, timeout=60).raise_for_status()
            assert not re.search("WARNING|ERROR|Traceback", site.log), site.log


def test_every_requirement_is_pinned():
    pins = re.findall(r"^([\w.-]+)==(\S+)", (ROOT / "constraints.txt").read_text(), re.MULTILINE)
    for line in PROJECT["dependencies"] + PROJECT["optional-dependencies"]["dev"]:
        wanted = Requirement(line)
        versions = [version for name, version in pins if name == canonicalize_name(wanted.name)]
        assert versions, f"{wanted.name} has no pin: run scripts/pin.sh"
        assert all(version in wanted.specifier for version in versions)


def imported_by(package):
    modules = set()
    for file in (ROOT / package).rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                modules |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                modules.add(node.module.partition(".")[0])
    return modules - sys.stdlib_module_names


def test_the_rules_need_only_one_package():
    assert imported_by("games") == {"games", "charset_normalizer"}


def test_the_dependencies_are_what_the_site_imports():
    providers = packages_distributions()
    modules = (imported_by("games") | imported_by("icehouse")) - {"games", "icehouse"}
    imported = {canonicalize_name(name) for module in modules for name in providers[module]}
    declared = {canonicalize_name(Requirement(line).name) for line in PROJECT["dependencies"]}
    # The settings name two of these, and `zoneinfo` reads tzdata.
    assert declared - imported == {"channels-redis", "psycopg-pool", "tzdata"}
    # These are what Django and Pydantic are built on, and come with them.
    assert imported - declared <= {"asgiref", "pydantic-core"}
