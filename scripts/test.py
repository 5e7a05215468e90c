"""Run the tests from a clone: `python3 scripts/test.py [pytest's arguments]`."""

import os
import sys

from _environment import ROOT, hand_over, prepare

if __name__ == "__main__":
    prepare(dev=True)
    arguments = sys.argv[1:]
    if not arguments:
        os.chdir(ROOT)
        arguments = ["--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile"]
    hand_over("-m", "pytest", *arguments)
