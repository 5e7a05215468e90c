"""A database backend: PostgreSQL, quick to recover from a restart."""

from threading import Event

#: Set in a server or a worker, and not in a command that may rightly take long.
waits_are_bounded = Event()
