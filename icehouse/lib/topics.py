"""Saying that something has changed, for the open pages that show it."""

from functools import partial

from django.db import transaction
from django.dispatch import Signal

#: Which tables, programs and events the lobby lists.
LOBBY = "lobby"

#: Sent after the commit, with the `topics`.
topics_changed = Signal()


def announce(*topics: str) -> None:
    """A topic is a name such as `club:ID`. It goes to every process, so it holds no secret."""
    transaction.on_commit(partial(topics_changed.send_robust, None, topics=topics))


def person_topic(person_id: int) -> str:
    """What waits for a person, and what they may see. A move is announced by its table alone."""
    return f"person:{person_id}"


def profile_topic(person_id: int) -> str:
    """What others see of a person: their name, results and ratings."""
    return f"profile:{person_id}"


def table_topic(table_id: str) -> str:
    """Any change at a table. The hub announces it."""
    return f"table:{table_id}"


def seats_topic(table_id: str) -> str:
    """A game's start or end, a seat changing hands, or a change in what its page offers."""
    return f"seats:{table_id}"
