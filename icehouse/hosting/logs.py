"""The format of the log, which keeps invites, device links and tokens out of it."""

import logging
import re
from typing import Any

from django.core.exceptions import SuspiciousOperation

from icehouse.lib.database import OUTAGES

_access = logging.getLogger("icehouse.access")

_SLASH = r"(?:/|%2F)+"
_REST = r"[^\s'\"<>]+"
_SECRETS = re.compile(
    rf"""(
        {_SLASH} [ce] {_SLASH} [\w-]+ {_SLASH} join {_SLASH}
      | {_SLASH} join {_SLASH} [\w-]+ {_SLASH}
      | {_SLASH} (?:device|invite|unsubscribe|reset|address {_SLASH} confirm) {_SLASH}
      | \b (?:token|invite) =
      | \b Bearer [ ]
    ) {_REST}""",
    re.VERBOSE | re.IGNORECASE,
)


class DiscreetFormatter(logging.Formatter):
    """Hides secrets in the finished text, so that no library's message or traceback is missed."""

    def __init__(self) -> None:
        super().__init__("{asctime} {levelname} {name}: {message}", style="{")

    def format(self, record: logging.LogRecord) -> str:
        return _SECRETS.sub(r"\1[hidden]", super().format(record))


def name_the_cure(record: logging.LogRecord) -> bool:
    """Django answers an unknown host with a traceback, and advice that does not fit this site."""
    if request := getattr(record, "request", None):
        record.msg = "Refused a request for the host %r. If that is this site, set ICEHOUSE_URL."
        record.args, record.exc_info = (request.headers.get("Host", "")[:100],), None
    return True


def drop_needless_traceback(record: logging.LogRecord) -> bool:
    """A request that is malformed, or finds no database, is no bug, and gets one line."""
    error = record.exc_info[1] if record.exc_info and record.name.startswith("django.") else None
    if isinstance(error, OUTAGES):
        reason = str(error).strip().partition("\n")[0]
        record.msg, record.args, record.exc_info = "%s: %s", (record.getMessage(), reason), None
    elif isinstance(error, SuspiciousOperation):
        record.exc_info = None
    return True


def log_access(protocol: str, action: str, details: dict[str, Any]) -> None:
    """One line for each request that Daphne has answered, and each socket opened or closed."""
    path = details["path"].partition("?")[0]
    if protocol == "http":
        took = details["time_taken"] * 1000
        _access.info("%s %s %s %.0f ms", details["method"], path, details["status"], took)
    elif action != "connecting":
        _access.info("socket %s %s", path, action)
