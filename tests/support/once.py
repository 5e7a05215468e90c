"""Set-up that is done once in a run, however many workers need it."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

from filelock import FileLock

if "TEST_RUN_FOLDER" not in os.environ:  # The workers inherit it.
    os.environ["TEST_RUN_FOLDER"] = tempfile.mkdtemp(prefix="icehouse-run-")
    atexit.register(shutil.rmtree, os.environ["TEST_RUN_FOLDER"], ignore_errors=True)
_FOLDER = Path(os.environ["TEST_RUN_FOLDER"])


def made_once(make):
    """The file or folder that `make(path)` writes."""
    path = _FOLDER / make.__name__
    with FileLock(path.with_suffix(".lock")):
        if not path.exists():
            make(draft := path.with_suffix(".draft"))
            draft.rename(path)
    return path
