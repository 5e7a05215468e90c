#!/usr/bin/env python
"""The `icehouse` command, under the name that Django users look for."""

from icehouse.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
