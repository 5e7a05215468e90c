"""The `icehouse` command with a job that notes each run in a file, and hangs until told to go."""

import asyncio
from pathlib import Path

import django

from icehouse.cli import main


async def note(folder):
    with Path(folder, "runs").open("a") as runs:
        runs.write("run\n")
    while not Path(folder, "go").exists():
        await asyncio.sleep(0.05)


if __name__ == "__main__":
    django.setup()
    from datetime import timedelta

    from icehouse.jobs import kinds, queue

    queue.LEASE = timedelta(seconds=2)
    kinds.register(kinds.JobKind("note", note))
    raise SystemExit(main())
