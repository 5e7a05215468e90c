"""The secret key's files in the data folder.

A new key is a draft until the database has taken it. So a start that is refused leaves no
`secret_key`, and a crash at any moment leaves the database's key in one of the two files.
"""

import secrets
from pathlib import Path

from filelock import FileLock

from icehouse.hosting import files


class KeyFiles:
    def __init__(self, folder: Path) -> None:
        self.kept, self.draft = folder / "secret_key", folder / "secret_key.new"
        self._lock = FileLock(folder / "secret_key.lock")

    def current(self) -> tuple[Path, str]:
        """The key to start with, and its file. Processes that start at once get the same."""
        if self.kept.exists():
            return self.kept, read(self.kept)
        with self._lock:
            if not (self.kept.exists() or self.draft.exists()):
                self.write_draft(new_key())
            file = self.kept if self.kept.exists() else self.draft
            return file, read(file)

    def peek(self) -> tuple[Path, str]:
        """The same, but a key that has to be made is not stored."""
        file = self.kept if self.kept.exists() else self.draft
        return file, read(file) if file.exists() else new_key()

    def write_draft(self, key: str) -> None:
        files.write(self.draft, key + "\n")

    def keep(self, key: str) -> None:
        """The database has taken `key`. If that is the draft, it becomes `secret_key`."""
        if self.draft.exists():
            with self._lock:
                if read(self.draft) == key:
                    self.draft.replace(self.kept)


def new_key() -> str:
    return secrets.token_urlsafe(50)


def read(file: Path) -> str:
    """The key in a file, or nothing if there is no such file."""
    try:
        return file.read_text("utf-8", "replace").strip()
    except FileNotFoundError:
        return ""
