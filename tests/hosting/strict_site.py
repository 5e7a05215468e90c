"""Settings for a site at which one address gets one new guest and one socket."""

from dataclasses import replace

from icehouse.settings import *  # noqa: F403

ASGI_APPLICATION = f"{__name__}.application"


def __getattr__(name):
    """`application` is made when it is asked for, since it needs these settings first."""
    if name != "application":
        raise AttributeError(name)
    from icehouse.asgi import application
    from icehouse.guards import limits

    limits.NEW_GUESTS = replace(limits.NEW_GUESTS, rate="1 per hour")
    limits.SOCKET_OPENS = replace(limits.SOCKET_OPENS, rate="1 per hour")
    return application
