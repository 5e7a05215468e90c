"""The format of the log, which keeps invites, device links and tokens out of it."""

import logging
import re
from typing import Any

_access = logging.getLogger("icehouse.access")

_SLASH = r"(?:/|%2F)+"
_REST = r"[^\s'\"<>]+"
_SECRETS = re.compile(
    rf"""(
        {_SLASH} join {_SLASH} [\w-]+ {_SLASH}
      | {_SLASH} device {_SLASH}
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


def log_access(protocol: str, action: str, details: dict[str, Any]) -> None:
    """One line for each request that Daphne has answered, and each socket opened or closed."""
    path = details["path"].partition("?")[0]
    if protocol == "http":
        took = details["time_taken"] * 1000
        _access.info("%s %s %s %.0f ms", details["method"], path, details["status"], took)
    elif action != "connecting":
        _access.info("socket %s %s", path, action)
