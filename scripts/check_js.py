"""Check the browser's code: `python3 scripts/check_js.py [--write]`. Needs Node.js and npm.

Biome checks the scripts' style, which `--write` mends, and TypeScript their JSDoc types. The
scripts marked with `!` in biome.json are older than these checks, and exempt from both.
`compat/` holds every script and style sheet to the browsers of .browserslistrc.
"""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

from _environment import ROOT

_BIOME = "@biomejs/biome@2.6.11"
_TYPESCRIPT = "typescript@7.1.2"
_COMPAT = ROOT / "scripts/compat"
_COMPAT_PACKAGES = [
    "@mdn/browser-compat-data@8.1.9",
    "@types/css-tree@3.2.0",
    "@types/node@20.19.0",
    "browserslist@4.30.0",
    "css-tree@3.2.1",
    "esbuild@0.28.2",
    "typescript@6.0.3",  # The last whose type checker is a JavaScript library.
]


def style_is_sound(*flags: str) -> bool:
    check = ["biome", "check", "--error-on-warnings", *flags]
    return subprocess.call([*_from_package(_BIOME), *check], cwd=ROOT) == 0


def types_are_sound(project: str) -> bool:
    """TypeScript checks whatever is imported, so the exempt scripts' errors are dropped here."""
    listed = json.loads((ROOT / "biome.json").read_bytes())["files"]["includes"]
    exempt = tuple(f"{name[1:]}(" for name in listed if name.startswith("!"))
    check = [*_from_package(_TYPESCRIPT), "tsc", "--project", project, "--pretty", "false"]
    done = subprocess.run(check, cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8", check=False)
    errors = re.findall(r"^\S.*(?:\n .*)*", done.stdout, re.MULTILINE)
    faults = [error for error in errors if not error.startswith(exempt)]
    print(*faults, f"Type errors: {len(faults)}", sep="\n")
    return not faults and (done.returncode == 0 or bool(errors))


def browsers_are_served() -> bool:
    return subprocess.call(_compat_check(ROOT / "static"), cwd=ROOT) == 0


def samples_are_caught() -> bool:
    """The check of browsers must fail on its samples, at exactly the lines that they mark."""
    samples = _COMPAT / "samples"
    marked = {
        f"{path.relative_to(ROOT)}:{number}: {mark[1]}"
        for path in samples.iterdir()
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1)
        if (mark := re.search(r"fails: (\S+)", line))
    }
    check = _compat_check(samples)
    done = subprocess.run(check, cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8", check=False)
    misjudged = marked ^ set(re.findall(r"^\S+:\d+: \S+", done.stdout, re.MULTILINE))
    print(*sorted(misjudged), f"Misjudged samples: {len(misjudged)}", sep="\n")
    return not misjudged and done.returncode == 1


def install_compat_packages() -> None:
    """Beside the check, which imports them: `npx` would offer only their commands."""
    flags = ["--no-save", "--no-package-lock", "--no-audit", "--no-fund", "--ignore-scripts"]
    install = [_program("npm"), "install", "--prefix", str(_COMPAT), "--prefer-offline", *flags]
    if subprocess.call([*install, *_COMPAT_PACKAGES], stdout=subprocess.DEVNULL):
        sys.exit("The packages could not be installed: see npm's message above.")


def _compat_check(folder: Path) -> list[str]:
    paths = sorted(path for kind in ("*.js", "*.css") for path in folder.rglob(kind))
    names = [str(path.relative_to(ROOT)) for path in paths]
    return [_program("node"), str(_COMPAT / "main.mjs"), *names]


def _from_package(package: str) -> list[str]:
    return [_program("npx"), "--yes", "--prefer-offline", "--package", package, "--"]


def _program(name: str) -> str:
    return shutil.which(name) or sys.exit("Install Node.js and npm to check the scripts.")


if __name__ == "__main__":
    install_compat_packages()
    results = [
        style_is_sound(*sys.argv[1:]),
        types_are_sound("jsconfig.json"),
        types_are_sound("scripts/compat/jsconfig.json"),
        samples_are_caught(),
        browsers_are_served(),
    ]
    sys.exit(not all(results))
