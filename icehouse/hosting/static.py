"""Static files, under a folder named after their contents: `/static/3f9a1c07b2de/js/table.js`.

Browsers may then keep them for ever, and modules that import each other by relative path stay
within one release, with no build step to rewrite them.
"""

import hashlib
import shutil
import tempfile
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.handlers import ASGIStaticFilesHandler
from django.contrib.staticfiles.storage import StaticFilesStorage
from filelock import FileLock
from servestatic import ServeStaticASGI
from servestatic.compress import Compressor

from icehouse.lib.assets import module_graph

_RELEASES_KEPT = 3  # A server of an earlier release may still be running.


class ReleaseStorage(StaticFilesStorage):
    """Makes `{% static %}` point into this release's folder."""

    def url(self, name: str | None) -> str:
        return super().url(name if settings.DEBUG else f"{_release()}/{name}")


def with_static_files(application: Any) -> Any:
    """An ASGI application that answers for static files itself, and passes the rest on."""
    if settings.DEBUG:
        return ASGIStaticFilesHandler(application)
    prefix = f"{settings.STATIC_URL}{_release()}/"
    server = ServeStaticASGI(
        application,
        allow_all_origins=False,
        add_headers_function=_open_to_sandboxes,
        immutable_file_test=lambda _path, url: url.startswith(prefix),
    )
    folder = _collect()
    server.add_files(folder, prefix)
    server.add_files(folder, settings.STATIC_URL)  # For addresses that outlive a release.
    return server


def _open_to_sandboxes(headers: Any, _path: str, url: str) -> None:
    """A blog may frame an embed in a sandbox, to which the embed's own modules are foreign."""
    if url.endswith(_embed_modules()):
        headers["Access-Control-Allow-Origin"] = "*"


@cache
def _embed_modules() -> tuple[str, ...]:
    return tuple(module_graph("js/embed/main.js"))


@cache
def _sources() -> dict[str, Path]:
    sources: dict[str, Path] = {}
    for finder in finders.get_finders():
        for name, storage in finder.list([".*"]):
            sources.setdefault(Path(name).as_posix(), Path(storage.path(name)))
    return sources


@cache
def _release() -> str:
    digest = hashlib.sha256()
    for name, source in sorted(_sources().items()):
        digest.update(name.encode() + b"\0" + source.read_bytes())
    return digest.hexdigest()[:12]


def _collect() -> Path:
    """Copy and compress the files into the data folder, unless an earlier start has."""
    releases: Path = settings.DATA_DIR / "static"
    folder = releases / _release()
    with FileLock(settings.DATA_DIR / "static.lock"):
        if not folder.is_dir():
            releases.mkdir(exist_ok=True)
            with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as scratch:
                _copy_into(draft := Path(scratch) / folder.name)
                draft.rename(folder)
        folder.touch()
        by_age = sorted(releases.iterdir(), key=lambda release: release.stat().st_mtime)
        for old in by_age[:-_RELEASES_KEPT]:
            shutil.rmtree(old, ignore_errors=True)
    return folder


def _copy_into(folder: Path) -> None:
    for name, source in _sources().items():
        # Brotli keeps a table's page light. The libraries' files would cost it seven seconds.
        is_ours = source.is_relative_to(settings.STATICFILES_DIRS[0])
        compressor = Compressor(use_brotli=is_ours, use_zstd=False, quiet=True)
        copy = folder / name
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, copy)
        if compressor.should_compress(name):
            compressor.compress(copy)
