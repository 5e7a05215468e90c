import json
from pathlib import Path
from types import SimpleNamespace
from zipfile import ZipFile

import pytest

from tests.support import sweeps

ARCHIVES = sorted(Path(__file__).parent.glob("*.zip"))


@pytest.fixture(scope="session", params=ARCHIVES, ids=lambda archive: archive.stem)
def release(request, tmp_path_factory):
    """What `make.py` kept of a release: its facts, and its files in `folder`."""
    folder = tmp_path_factory.mktemp("release")
    with ZipFile(request.param) as archive:
        archive.extractall(folder)
    return SimpleNamespace(folder=folder, **json.loads((folder / "facts.json").read_bytes()))


@pytest.fixture
def community(release):
    return SimpleNamespace(**release.community)


def pytest_collection_modifyitems(items):
    items[:] = filter(_is_wanted, items)


def _is_wanted(item):
    asked = item.callspec.params if hasattr(item, "callspec") else {}
    if "release" not in asked:
        return True
    if asked["release"].stem == "0.1.0" and "community" in item.fixturenames:
        return False  # It had no clubs, matches or ratings.
    if "site" not in asked or sweeps.is_exhaustive:
        return True
    # The latest release's site holds the most, so it gets three of the four ways to open one.
    return (asked["release"] == ARCHIVES[-1]) != (asked["site"] == "sqlite restored")
