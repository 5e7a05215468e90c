"""`python -m icehouse` is the `icehouse` command."""

from icehouse.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
