"""A panel is a part of a page that is kept live by topics, such as a club or the header's count.

A page names one in `data-panel="KIND:KEY"`, and `icehouse/routing.py` lists the kinds.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Self, TypeVar

from django.utils.translation import get_language

from icehouse.people.sign_outs import Reason

_Made = TypeVar("_Made")
_made: ContextVar[dict[Hashable, Any]] = ContextVar("made")


class Reader(NamedTuple):
    """Who has the page open, and the address that links made for them begin with."""

    person_id: int | None
    site_url: str = ""
    #: For a reader who is nobody: why, if their browser has been signed out.
    signed_out: Reason | None = None
    #: For what depends on the browser, and not only on the person.
    session_key: str | None = None


class Drawing(NamedTuple):
    """What a panel shows now, and the topics that are announced when any of it changes.

    A page is sent only the keys of `content` that changed. A key that names one of the panel's
    `data-region` elements holds its HTML, and any other is for the page's script.
    """

    content: Mapping[str, Any]
    topics: Iterable[str]


@dataclass(frozen=True)
class Panel(ABC):
    """Its fields are all that its drawing depends on, so equal panels share one for each language.

    Its methods run in the database's thread, and may raise a `Refusal`.
    """

    #: True if it is the same for everyone, so that a reader's sign-in need not be checked.
    is_public: ClassVar[bool] = False
    #: True if a long text is sent as the lines that changed. Give each row its own line for that.
    is_patched: ClassVar[bool] = False
    #: How many of this kind one socket may follow.
    most_on_a_page: ClassVar[int] = 1

    key: str

    @classmethod
    def find(cls, key: str, reader: Reader) -> Self:
        """The panel as this reader may see it. Asked again whenever their topic is announced."""
        return cls(key)

    @property
    def place(self) -> str | None:
        """The topic at which a reader counts as present while they follow this panel."""
        return None

    def opened(self) -> None:  # noqa: B027 - few panels need it.
        """Called once, as a page begins to follow it."""

    @abstractmethod
    def draw(self) -> Drawing: ...


@dataclass(frozen=True)
class OwnPanel(Panel):
    """One that is drawn for each person alone. Only visitors who are nobody share it."""

    person_id: int | None

    @classmethod
    def find(cls, key: str, reader: Reader) -> Self:
        return cls(key, reader.person_id)


def once(make: Callable[..., _Made], *arguments: Hashable) -> _Made:
    """`make(*arguments)`, shared by the panels of one round and language, so do not change it.

    With this, a panel can differ for each reader and still do its costly part once.
    """
    made, key = _made.get({}), (make, arguments, get_language())
    if key not in made:
        made[key] = make(*arguments)
    result: _Made = made[key]
    return result


@contextmanager
def one_round() -> Iterator[None]:
    """For as long as `once` remembers. Outside it, it remembers nothing."""
    token = _made.set({})
    try:
        yield
    finally:
        _made.reset(token)
