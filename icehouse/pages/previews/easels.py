"""Where pictures wait to be drawn, one at a time in each web process, and are then kept."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from subprocess import TimeoutExpired
from threading import BoundedSemaphore, Lock

from django.core.cache.backends.locmem import LocMemCache
from django.db import connection
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from icehouse.guards.limits import Limit
from icehouse.lib.refusals import Unavailable
from icehouse.pages.previews.rendering import render


class Easel:
    """A request waits here in its own thread, which no move needs."""

    def __init__(self, kind: str, rate: str, *, kept: int, places: int, seconds: float) -> None:
        self.kind = kind
        #: New drawings, for each address.
        self.limit = Limit(
            f"drawings-{kind}",
            rate,
            gettext_noop("Too many pictures were asked for from your network."),
        )
        self.kept = LocMemCache(kind, {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": kept}})
        #: How long a request may wait for its turn, and then how long its drawing may take.
        self.seconds = seconds
        self.places = BoundedSemaphore(places)
        self._drawing = Lock()

    def draw(self, key: str, svgs: Callable[[], Sequence[str]], address: str) -> bytes:
        """`key` stands for all that `svgs` gives. Raises `OverLimit` or `Unavailable`."""
        file: bytes | None = self.kept.get(key)
        if file:
            return file
        self.limit.spend(address)
        if not connection.in_atomic_block:
            connection.close()  # PostgreSQL's pool has few, and moves need them.
        with self._turn():
            # Requests that come together share a drawing.
            if not (file := self.kept.get(key)):
                try:
                    file = render(self.kind, svgs(), self.seconds)
                except TimeoutExpired:
                    raise _too_busy() from None
                self.kept.set(key, file)
        return file

    @contextmanager
    def _turn(self) -> Iterator[None]:
        if not self.places.acquire(blocking=False):
            raise _too_busy()
        try:
            if not self._drawing.acquire(timeout=self.seconds):
                raise _too_busy()
            try:
                yield
            finally:
                self._drawing.release()
        finally:
            self.places.release()


def _too_busy() -> Unavailable:
    return Unavailable(_("The site is too busy to draw that just now. Try again in a minute."))


# Two, so that a link's preview never waits for an animation.
PICTURES = Easel("png", "60 per minute", kept=200, places=32, seconds=30)
ANIMATIONS = Easel("gif", "30 per 10 minutes", kept=20, places=8, seconds=60)
