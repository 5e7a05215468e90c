"""Files that only the site's user can read, and that appear whole or not at all."""

import errno
import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO


def write(target: Path, text: str) -> None:
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        draft = Path(folder) / target.name
        draft.touch(mode=0o600)
        draft.write_text(text, "utf-8")
        move(draft, target)


def move(source: Path, target: Path) -> None:
    """Rename a file, even onto another disk, so that it outlasts a power cut."""
    with source.open("r+b") as file:
        os.fsync(file.fileno())
    try:
        source.replace(target)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        _copy(source, target)
        source.unlink()
    if os.name == "posix":
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def partial_copy(target: Path) -> Path:
    """What a process can leave, if it is killed in `move` to a disk with no nameless files."""
    return target.with_name(f".{target.name}.partial")


def _copy(source: Path, target: Path) -> None:
    if nameless := _nameless_file(target.parent):
        with nameless:
            _fill(nameless, source)
            # Python follows the link in /proc only if it is given a descriptor, which is unused.
            number = nameless.fileno()
            os.link(f"/proc/self/fd/{number}", target, src_dir_fd=number)
        return
    partial = partial_copy(target)
    try:
        partial.touch(mode=0o600, exist_ok=False)
        with partial.open("wb") as file:
            _fill(file, source)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def _nameless_file(folder: Path) -> BinaryIO | None:
    """Only Linux has them, and not on every kind of disk."""
    if hasattr(os, "O_TMPFILE") and Path("/proc/self/fd").is_dir():
        with suppress(OSError):
            return os.fdopen(os.open(folder, os.O_TMPFILE | os.O_WRONLY, 0o600), "wb")
    return None


def _fill(file: BinaryIO, source: Path) -> None:
    with source.open("rb") as original:
        shutil.copyfileobj(original, file)
    file.flush()
    os.fsync(file.fileno())
