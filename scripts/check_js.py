"""Check the browser's scripts: `python3 scripts/check_js.py [--write]`. Needs Node.js and npm.

Biome checks their style, which `--write` mends, and TypeScript their JSDoc types. The scripts
marked with `!` in biome.json are older than these checks, and exempt from both.
"""

import json
import re
import shutil
import subprocess
import sys

from _environment import ROOT

_BIOME = "@biomejs/biome@2.6.11"
_TYPESCRIPT = "typescript@7.1.2"


def style_is_sound(*flags: str) -> bool:
    check = ["biome", "check", "--error-on-warnings", *flags]
    return subprocess.call([*_from_package(_BIOME), *check], cwd=ROOT) == 0


def types_are_sound() -> bool:
    """TypeScript checks whatever is imported, so the exempt scripts' errors are dropped here."""
    listed = json.loads((ROOT / "biome.json").read_bytes())["files"]["includes"]
    exempt = tuple(f"{name[1:]}(" for name in listed if name.startswith("!"))
    check = [*_from_package(_TYPESCRIPT), "tsc", "--project", "jsconfig.json", "--pretty", "false"]
    done = subprocess.run(check, cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8", check=False)
    errors = re.findall(r"^\S.*(?:\n .*)*", done.stdout, re.MULTILINE)
    faults = [error for error in errors if not error.startswith(exempt)]
    print(*faults, f"Type errors: {len(faults)}", sep="\n")
    return not faults and (done.returncode == 0 or bool(errors))


def _from_package(package: str) -> list[str]:
    npx = shutil.which("npx") or sys.exit("Install Node.js and npm to check the scripts.")
    return [npx, "--yes", "--prefer-offline", "--package", package, "--"]


if __name__ == "__main__":
    sys.exit(not all([style_is_sound(*sys.argv[1:]), types_are_sound()]))
