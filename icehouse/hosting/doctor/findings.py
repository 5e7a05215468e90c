"""What a check finds, and how one is run so that it can neither hang nor crash the rest."""

from collections.abc import Callable
from enum import StrEnum
from threading import Thread
from typing import NamedTuple

from django.db import connections

PATIENCE = 30


class Verdict(StrEnum):
    OK = "ok"
    NOTE = "note"  # The site works so, but its owner should know.
    SKIP = "skip"
    FAIL = "FAIL"


class Finding(NamedTuple):
    verdict: Verdict
    words: str


def ok(words: str) -> Finding:
    return Finding(Verdict.OK, words)


def note(words: str) -> Finding:
    return Finding(Verdict.NOTE, words)


class Fault(Exception):
    """What is wrong and how to mend it. One that `belongs_to` another check skips this one."""

    def __init__(self, words: str, belongs_to: str = "") -> None:
        super().__init__(words)
        self.belongs_to = belongs_to


def run(name: str, check: Callable[[], Finding]) -> Finding:
    """In a thread, since a name's look-up, a disk or a slow answer has no time limit of its own."""
    found: list[Finding] = []
    thread = Thread(target=lambda: found.append(_outcome(name, check)), daemon=True)
    thread.start()
    thread.join(PATIENCE)
    late = f"No answer came in {PATIENCE} seconds. See whether it is stuck or overloaded."
    return found[0] if found else Finding(Verdict.FAIL, late)


def _outcome(name: str, check: Callable[[], Finding]) -> Finding:
    try:
        return check()
    except Fault as fault:
        if fault.belongs_to in ("", name):
            return Finding(Verdict.FAIL, str(fault))
        return Finding(Verdict.SKIP, f"Mend `{fault.belongs_to}` first.")
    except Exception as error:
        return Finding(Verdict.FAIL, f"The check broke off with {error!r}. See the site's log.")
    finally:
        connections.close_all()
