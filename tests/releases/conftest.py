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
