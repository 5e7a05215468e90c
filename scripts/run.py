"""Run the site from a clone: `python3 scripts/run.py [--host HOST] [--port PORT]`."""

import sys

from _environment import ROOT, hand_over, prepare

if __name__ == "__main__":
    prepare(dev=False)
    hand_over(str(ROOT / "manage.py"), "serve", *sys.argv[1:])
