"""Reads the environment for `settings`. A wrong value is refused in a line that names it."""

import ipaddress
import os
import re
import warnings
from contextlib import suppress
from pathlib import Path
from threading import Event
from typing import Any
from urllib.parse import urlsplit

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured

from icehouse.hosting.key_files import KeyFiles

SQLITE_FILE = "icehouse.sqlite3"
_DEFAULT_PORTS = {"http": 80, "https": 443}
_SHORTEST_KEY = 50

#: Set before the settings are read, by a command that must create no folder and no key.
only_looks = Event()


def text(name: str, default: str = "") -> str:
    """A variable's value. An empty one counts as unset, as Compose passes them on."""
    return os.environ.get(name, "").strip() or default


def switch(name: str, *, default: bool) -> bool:
    value = text(name, "on" if default else "off").lower()
    if value in ("on", "true", "yes", "1"):
        return True
    if value in ("off", "false", "no", "0"):
        return False
    raise ImproperlyConfigured(f"{name} must be on or off, not {value!r}.")


def choice(name: str, default: str, *others: str) -> str:
    if (value := text(name, default).lower()) not in (default, *others):
        allowed = ", ".join((default, *others))
        raise ImproperlyConfigured(f"{name} must be one of {allowed}, not {value!r}.")
    return value


def count(name: str, *, default: int) -> int:
    value = text(name, str(default))
    if not re.fullmatch(r"[0-9]{1,6}", value):
        raise ImproperlyConfigured(f"{name} must be a whole number, not {value!r}.")
    return int(value)


def items(name: str) -> list[str]:
    """A list, separated by commas or spaces."""
    return text(name).replace(",", " ").split()


def public_url() -> str:
    """ICEHOUSE_URL, spelt as a browser spells it in an Origin header."""
    value = text("ICEHOUSE_URL")
    try:
        return _origin(value) if value else ""
    except ValueError:
        raise ImproperlyConfigured(
            "ICEHOUSE_URL must be an address with no path, such as https://games.example.org, "
            f"not {value!r}."
        ) from None


def _origin(address: str) -> str:
    url = urlsplit(address)
    extras = url.path.strip("/") or url.query or url.fragment or url.username
    if url.scheme not in _DEFAULT_PORTS or not url.hostname or extras:
        raise ValueError(address)
    host = url.hostname.encode("idna").decode()
    if ":" in host:
        host = f"[{ipaddress.IPv6Address(host)}]"
    elif not re.fullmatch(r"[a-z0-9.-]+", host):
        raise ValueError(address)
    port = "" if url.port in (None, _DEFAULT_PORTS[url.scheme]) else f":{url.port}"
    return f"{url.scheme}://{host}{port}"


def data_folder() -> Path:
    """ICEHOUSE_DATA_DIR, or the usual place on this system. It is created if need be."""
    usual = platformdirs.user_data_dir("icehouse", appauthor=False)
    folder = Path(text("ICEHOUSE_DATA_DIR", usual)).expanduser().absolute()
    if only_looks.is_set():
        return folder
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _unusable(folder, error) from None
    return folder


def backup_folder(data: Path) -> Path | None:
    """ICEHOUSE_BACKUPS, or nothing if that is `off`."""
    value = text("ICEHOUSE_BACKUPS", str(data / "backups"))
    return None if value.lower() == "off" else Path(value).expanduser().absolute()


def secret_key(folder: Path) -> str:
    """ICEHOUSE_SECRET_KEY, or a key that is made once and kept in the data folder."""
    source, key = "ICEHOUSE_SECRET_KEY", text("ICEHOUSE_SECRET_KEY")
    if not key:
        try:
            files = KeyFiles(folder)
            file, key = files.peek() if only_looks.is_set() else files.current()
            source = f"The key in {file}"
        except OSError as error:
            raise _unusable(folder, error) from None
    if len(key) < _SHORTEST_KEY:
        raise ImproperlyConfigured(f"{source} must be at least {_SHORTEST_KEY} characters long.")
    return key


def _unusable(folder: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"Cannot use {folder} as the data folder (ICEHOUSE_DATA_DIR): {error.strerror}."
    )


def database(folder: Path) -> dict[str, Any]:
    """The database of DATABASE_URL, or a SQLite file in the data folder."""
    url = text("DATABASE_URL")
    if not url:
        return sqlite(folder / SQLITE_FILE)
    with suppress(ValueError), warnings.catch_warnings(action="ignore"):
        config = environ.Env.db_url_config(url)
        engine, name = config.get("ENGINE"), config.get("NAME")
        if engine == "django.db.backends.postgresql" and name:
            return _postgresql(config)
        if engine == "django.db.backends.sqlite3" and name != ":memory:":
            return sqlite(Path(config["NAME"]).absolute())
    # The value is not repeated, since it may hold a password.
    raise ImproperlyConfigured("DATABASE_URL must look like postgres://USER:PASSWORD@HOST/NAME.")


def sqlite(file: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": str(file),
        "CONN_MAX_AGE": None,  # A connection lasts as long as its thread.
        "OPTIONS": {
            # SQLite has no row locks, so writers queue for the whole database from the start.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # Without `secure_delete`, erased words would stay in the file's free space.
            "init_command": (
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON"
            ),
        },
    }


def _postgresql(config: dict[str, Any]) -> dict[str, Any]:
    if file := text("DATABASE_PASSWORD_FILE"):
        try:
            config["PASSWORD"] = Path(file).read_text("utf-8").strip()
        except OSError as error:
            raise ImproperlyConfigured(
                f"Cannot read {file} (DATABASE_PASSWORD_FILE): {error.strerror}."
            ) from None
    # Giving up early keeps the pauses between attempts short. The next query tries afresh.
    pool = {"min_size": 2, "max_size": 10, "timeout": 10, "reconnect_timeout": 10}
    keepalives = {"keepalives_idle": 30, "keepalives_interval": 10, "keepalives_count": 3}
    options = {"connect_timeout": 5, **keepalives, **config.get("OPTIONS", {}), "pool": pool}
    return {
        **config,
        "ENGINE": "icehouse.hosting.postgresql",
        "CONN_MAX_AGE": 0,
        "OPTIONS": options,
    }


def redis_url() -> str:
    url = text("REDIS_URL")
    if not url:
        return ""
    from redis.connection import parse_url  # 8 MB, which a site without Redis is spared.

    try:
        parse_url(url)  # type: ignore[no-untyped-call]
    except ValueError:
        raise ImproperlyConfigured("REDIS_URL must look like redis://HOST:6379/0.") from None
    return url
