"""Update the catalogues: `python3 scripts/translations.py [LANGUAGE ...]`. Needs GNU gettext."""

import sys

from _environment import ROOT, hand_over, prepare

if __name__ == "__main__":
    prepare(dev=True)
    hand_over(str(ROOT / "scripts" / "_catalogues.py"), *sys.argv[1:])
