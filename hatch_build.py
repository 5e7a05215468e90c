"""Compiles the engine as the package is built. If that fails, the same source runs as it is."""

import shutil
import subprocess
import sys
import tempfile
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

#: Where the search spends its time: in the engine, and in the nodes that are written for it.
_HOT = (
    "games/engine/adapter.py",
    "games/engine/bits.py",
    "games/engine/moves.py",
    "games/engine/node.py",
    "games/engine/search.py",
    "games/engine/table.py",
    "games/ambush/node*.py",
    "games/quicksand/node*.py",
)
#: This Python's own. A clone may hold another's beside them.
_EXTENSIONS = f"games/**/*{EXTENSION_SUFFIXES[0]}"
_BUILD = """
import sys
from mypyc.build import mypycify
from setuptools import setup

arguments = ["--follow-imports=silent", *sys.argv[1:]]
modules = mypycify(arguments, debug_level="0", group_name="games.engine.compiled")
if sys.platform != "win32":
    inlining = ["-fvisibility=hidden", "-finline-limit=1000", "--param=inline-unit-growth=120"]
    for module in modules:
        module.extra_compile_args = [*module.extra_compile_args, *inlining]
setup(ext_modules=modules, packages=[], script_args=["--quiet", "build_ext", "--inplace"])
"""


class EngineHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        self._scratch = Path(tempfile.mkdtemp())
        shutil.copytree(
            root / "games", self._scratch / "games", ignore=shutil.ignore_patterns("*.so", "*.pyd")
        )
        compiled = self._compile()
        if version == "editable":
            # A clone is imported from where it lies, and an older build would hide its source.
            for module in _matches(root, _EXTENSIONS):
                (root / module).unlink()
            for module in compiled:
                shutil.copy(self._scratch / module, root / module)
        elif compiled:
            build_data.update(infer_tag=True, pure_python=False)
            build_data["force_include"] |= {
                str(self._scratch / module): module.as_posix() for module in compiled
            }

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        shutil.rmtree(self._scratch)

    def _compile(self) -> list[Path]:
        sources = _matches(self._scratch, *_HOT)
        if subprocess.call([sys.executable, "-c", _BUILD, *sources], cwd=self._scratch):
            self.app.display_warning("The engine is not compiled, so bots will think slowly.")
            return []
        return _matches(self._scratch, _EXTENSIONS)


def _matches(root: Path, *patterns: str) -> list[Path]:
    return sorted(path.relative_to(root) for pattern in patterns for path in root.glob(pattern))
