"""What the site has put in its folder of backups, and how the last attempt went.

The list is kept in the data folder. So the folder of backups holds nothing else, the list
outlives a damaged database, and a file of the owner's or of another site's is never taken for ours.
"""

import os
from datetime import datetime, timedelta
from pathlib import Path
from typing import Literal, NamedTuple, Self

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import BaseModel, ValidationError

from icehouse.hosting import files
from icehouse.lib.database import backs_itself_up

_OVERDUE = timedelta(days=2)


class Status(NamedTuple):
    #: False on PostgreSQL, and with ICEHOUSE_BACKUPS=off.
    is_automatic: bool
    latest: datetime | None
    #: Why the last attempt failed, with its mend, or nothing if it did not.
    failure: str
    is_overdue: bool


class Backup(BaseModel, frozen=True):
    name: str
    made_at: datetime
    #: For one made before an upgrade, a digest of the migrations that the database had.
    schema_digest: str = ""

    @property
    def path(self) -> Path:
        return folder() / self.name


class Failure(BaseModel):
    cause: Literal["room", "folder", "database"]
    place: Path
    detail: str = ""

    def __str__(self) -> str:
        words = {
            "room": _(
                "The disk of %(place)s has too little room. Free at least %(detail)s MB there."
            ),
            "folder": _(
                "The site cannot write to %(place)s (%(detail)s). "
                "Check that folder’s disk and permissions."
            ),
            "database": _(
                "The database %(place)s gave no sound copy (%(detail)s). "
                "If it is damaged, restore a backup as docs/backups.md says."
            ),
        }
        return words[self.cause] % {"place": self.place, "detail": self.detail}


class Ledger(BaseModel):
    #: In the order of their making. One stays listed while it is missing, as its disk may return.
    backups: list[Backup] = []
    failure: Failure | None = None

    @classmethod
    def read(cls) -> Self:
        try:
            return cls.model_validate_json(_ledger_file().read_bytes())
        except (FileNotFoundError, ValidationError):
            return cls()

    def save(self) -> None:
        files.write(_ledger_file(), self.model_dump_json(indent=1))

    def present(self) -> list[Backup]:
        return [backup for backup in self.backups if os.access(backup.path, os.F_OK)]


def folder() -> Path:
    assert settings.BACKUP_DIR is not None
    return Path(settings.BACKUP_DIR)


def status() -> Status:
    """It needs no database, and changes nothing."""
    if not backs_itself_up():
        return Status(is_automatic=False, latest=None, failure="", is_overdue=False)
    ledger = Ledger.read()
    present = ledger.present()
    latest = present[-1].made_at if present else None
    # A site that has yet to make its first is not late. One whose backups have all gone is.
    is_overdue = timezone.now() - latest > _OVERDUE if latest else bool(ledger.backups)
    return Status(True, latest, str(ledger.failure or ""), is_overdue)


def _ledger_file() -> Path:
    return Path(settings.DATA_DIR) / "backups.json"
