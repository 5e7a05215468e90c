import json
from pathlib import Path
from types import SimpleNamespace
from zipfile import ZipFile

import pytest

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
    """The first release had no clubs, matches or ratings."""

    def fits(item):
        asked = getattr(item, "callspec", None) and item.callspec.params.get("release")
        return not (asked and asked.stem == "0.1.0" and "community" in item.fixturenames)

    items[:] = filter(fits, items)
