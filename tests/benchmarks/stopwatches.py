"""The `icehouse` command, with a stopwatch on each step of its work. `steps` runs it.

They count processor time, so other load matters little. A step's time leaves out the steps
within it. On SIGUSR1 the readings are written to the data folder, and begin afresh.
"""

import gc
import json
import os
import pkgutil
import signal
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import django

from icehouse.cli import main

STEPS = {
    "Checking the session": ["icehouse.people.sessions:SignIn.condition"],
    "Reading the table": ["icehouse.tables.services._gate:find_table"],
    "The rules": ["games:Position.check", "games:Match.submit"],
    "Writing the row and the log": ["icehouse.lib.rows:update", "icehouse.lib.rows:insert"],
    "The transaction and its commit": ["icehouse.live.command_queue:CommandQueue._make_visit"],
    "Ids, clocks, notices and results": [
        "icehouse.tables.services.moves:_submit_held",
        "icehouse.tables.services._change:TableChange.save",
    ],
    "Menus": ["icehouse.tables.presenters.updates:_abridged"],
    "The rest of the message": [
        "icehouse.live.page:PageFeed.update",
        "icehouse.live.room:Room.prepare",
        "icehouse.api.stream:TableFeed.update",
    ],
    "Sending": ["icehouse.hosting.connections:BoundedSocket.handle_reply"],
    "Receiving, and answers to pings": ["icehouse.hosting.connections:BoundedSocket.dataReceived"],
    "Heartbeat: the pulse": [
        "icehouse.tables.services.presence:beat",
        "icehouse.tables.services.presence:sweep",
    ],
    "Heartbeat: revisions": ["icehouse.live.hub:revisions"],
    "Heartbeat: attendance": [
        "icehouse.live.room:Room.attendance",
        "icehouse.live.hub:_missed",
        "icehouse.tables.services.presence:report",
    ],
    "Heartbeat: sign-ins": ["icehouse.live.sign_ins:lapsed"],
    "The worker's polls": [
        "icehouse.tables.services.timers:due_tables",
        "icehouse.jobs.queue:lease",
    ],
    "Daphne's rounds of its connections": [
        "daphne.server:Server.application_checker",
        "daphne.server:Server.timeout_checker",
    ],
}
GARBAGE = "Garbage collection"


class _Running(threading.local):
    def __init__(self) -> None:
        #: When each began, put forward by the time of the steps within it.
        self.steps: list[float] = []


_running = _Running()
_readings: defaultdict[str, list[float]] = defaultdict(list)
_read_at = 0.0


def _start() -> None:
    _running.steps.append(time.thread_time())


def _stop(step: str) -> None:
    took = time.thread_time() - _running.steps.pop()
    _readings[step].append(took * 1000)
    for outer in range(len(_running.steps)):
        _running.steps[outer] += took


def _timed(step: str, function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def timed(*args: Any, **kwargs: Any) -> Any:
        _start()
        try:
            return function(*args, **kwargs)
        finally:
            _stop(step)

    return timed


def _write(*_signal: object) -> None:
    global _read_at
    total = (time.process_time() - _read_at) * 1000
    draft = Path(os.environ["ICEHOUSE_DATA_DIR"]) / "readings.draft"
    draft.write_text(json.dumps({"total": total, "steps": _readings}))
    draft.rename(draft.with_suffix(".json"))
    _readings.clear()
    _read_at = time.process_time()


def _attach() -> None:
    for step, places in STEPS.items():
        for place in places:
            module, _, path = place.partition(":")
            holder, _, name = path.rpartition(".")
            owner = pkgutil.resolve_name(f"{module}:{holder}")
            setattr(owner, name, _timed(step, getattr(owner, name)))
    gc.callbacks.append(lambda phase, _: _start() if phase == "start" else _stop(GARBAGE))
    signal.signal(signal.SIGUSR1, _write)


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "icehouse.settings"
    django.setup()
    _attach()
    main()
