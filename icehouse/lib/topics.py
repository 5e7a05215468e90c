"""Saying that something other than a table has changed, for the open pages that show it."""

from functools import partial

from django.db import transaction
from django.dispatch import Signal

LOBBY = "lobby"

#: Sent after the commit, with the `topics`.
topics_changed = Signal()


def announce(*topics: str) -> None:
    """A topic is a name such as `club:ID`. It goes to every process, so it holds no secret."""
    transaction.on_commit(partial(topics_changed.send_robust, None, topics=topics))


def person_topic(person_id: int) -> str:
    """For what waits for a person, and for what they may see."""
    return f"person:{person_id}"


def with_source(topic: str, source: str) -> str:
    """A topic and where its news comes from, such as a table, which some followers may ignore."""
    return f"{topic} {source}"


def split_source(announced: str) -> tuple[str, str]:
    topic, _, source = announced.partition(" ")
    return topic, source
