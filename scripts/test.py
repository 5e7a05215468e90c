"""Run the tests: `python3 scripts/test.py [--quick | --exhaustive | pytest's arguments]`."""

import os
import sys

from _environment import ROOT, hand_over, prepare

#: One more than there are cores, since many tests wait for a clock or for another process.
_WORKERS = min((os.cpu_count() or 1) + 1, 4)
_IN_PARALLEL = [f"--numprocesses={_WORKERS}", "--dist=loadfile", "--no-loadscope-reorder"]
#: The rules, and the life of a table. They need no browser and no server.
_QUICK = (
    "tests/games/test_cases.py",
    "tests/games/*/test_rules.py",
    "tests/games/records/test_reading.py",
    "tests/lib",
    "tests/tables",
)

if __name__ == "__main__":
    prepare(dev=True)
    arguments = sys.argv[1:]
    if arguments in ([], ["--quick"], ["--exhaustive"]):
        os.chdir(ROOT)
        if arguments == ["--quick"]:
            arguments = [str(path) for pattern in _QUICK for path in ROOT.glob(pattern)]
        arguments = [*_IN_PARALLEL, *arguments]
    hand_over("-m", "pytest", *arguments)
