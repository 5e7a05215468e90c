"""What must be true before a server or a worker starts. Each failure is one line."""

from django.conf import settings
from django.db import DatabaseError, connection

from icehouse.hosting import environment


def warnings(*, worker: bool) -> list[str]:
    """What a host should know, though the site can run."""
    found = [redis_trouble()]
    if not (worker or settings.REDIS_URL):
        found.append("With --no-worker and no REDIS_URL, nothing runs the clocks and the bots.")
    if settings.PUBLIC_URL.startswith("https:") and not settings.PROXIES:
        found.append("With ICEHOUSE_PROXIES=0, all visitors share the limits of one address.")
    typed = environment.text("ICEHOUSE_URL")
    # Tailscale prints its address with a slash, and has no Caddy behind it.
    if settings.PROXIES and typed.endswith("/") and not typed.endswith(".ts.net/"):
        found.append("Give Caddy ICEHOUSE_URL without its last slash, or it serves only one page.")
    if settings.DEBUG:
        found.append("ICEHOUSE_DEBUG is on, so error pages show secrets. Let no one else in.")
    return [warning for warning in found if warning]


def redis_trouble() -> str:
    """Why the configured Redis does not answer, or nothing if all is well."""
    if not settings.REDIS_URL:
        return ""
    import redis

    try:
        with redis.Redis.from_url(settings.REDIS_URL, **settings.REDIS_TIMEOUTS) as client:
            client.ping()
    except redis.RedisError as error:
        return f"REDIS_URL does not answer, so play is slower until it does: {_first_line(error)}"
    return ""


def in_one_line(error: Exception) -> str:
    """Why a command could not go on, when the fault lies in its surroundings."""
    if isinstance(error, DatabaseError):
        return database_trouble(error)
    if isinstance(error, OSError):
        place = error.filename2 or error.filename or "the data folder (ICEHOUSE_DATA_DIR)"
        return f"Cannot use {place}: {error.strerror}."
    return str(error)


def database_trouble(error: Exception) -> str:
    """A database's error as one line that says which database is meant."""
    if connection.vendor == "sqlite":
        return f"Cannot use the database {connection.settings_dict['NAME']}: {_first_line(error)}"
    return f"Cannot use the database of DATABASE_URL: {_first_line(error)}"


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]
