"""For a round of steps that do not depend on each other, so that one failure skips no other."""

from collections.abc import Iterator
from contextlib import contextmanager


class Failures:
    """Put each step in `kept`, and call `raise_any` after the last."""

    def __init__(self, unless: tuple[type[Exception], ...] = ()) -> None:
        """An error of the kinds in `unless` ends the round at once."""
        self._unless = unless
        self._errors: list[Exception] = []

    @contextmanager
    def kept(self, step: object) -> Iterator[None]:
        try:
            yield
        except self._unless:
            raise
        except Exception as error:
            error.add_note(f"At {step}")
            self._errors.append(error)

    def raise_any(self) -> None:
        if self._errors:
            raise ExceptionGroup("Some steps failed, and the others were taken", self._errors)
