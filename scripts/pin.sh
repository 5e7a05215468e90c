#!/usr/bin/env bash
# Rewrites constraints.txt from pyproject.toml, for every system and Python. Needs uv.
# Pins that still fit are kept; pass --upgrade to move them all on.
set -euo pipefail
cd "$(dirname "$0")/.."
uv pip compile pyproject.toml --quiet --all-extras --universal --python-version 3.11 \
    --no-annotate --custom-compile-command scripts/pin.sh --output-file constraints.txt "$@"
