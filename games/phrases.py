"""Words for players, kept as data so that each reader can have them in their own language."""

from collections.abc import Callable, Iterator
from gettext import NullTranslations
from string import Formatter
from typing import Any, NamedTuple, Protocol, TypeAlias


class Who(NamedTuple):
    """A seat named inside a phrase. The reader decides what to call it."""

    seat: int


class Translator(Protocol):
    """The part of `gettext` that a phrase needs."""

    def gettext(self, message: str, /) -> str: ...

    def ngettext(self, singular: str, plural: str, count: int, /) -> str: ...


Filler: TypeAlias = "str | int | Who | Phrase | tuple[Filler, ...]"

_ENGLISH = NullTranslations()


class Phrase(NamedTuple):
    """An English template and what fills its blanks. A tuple fills a blank as a list.

    >>> str(say("{who} takes {square}", who=Who(2), square="b2"))
    'Blue takes b2'
    >>> str(say_count("{count} pip", "{count} pips", 3))
    '3 pips'
    """

    template: str
    fillers: tuple[tuple[str, Filler], ...] = ()
    plural: str = ""

    def __str__(self) -> str:
        return self.render()

    def render(
        self, translator: Translator = _ENGLISH, names: Callable[[int], str] | None = None
    ) -> str:
        """The phrase as plain text. Seats go by their colours unless `names` says otherwise."""
        blanks = {name: _fill(filler, translator, names) for name, filler in self.fillers}
        return self._template_in(translator).format_map(blanks)

    def parts(self, translator: Translator = _ENGLISH) -> Iterator[str | Who]:
        """The phrase as plain text with its seats left in, for a reader who marks them up.

        >>> list(say("{who} takes {square}", who=Who(2), square="b2").parts())
        [Who(seat=2), ' takes ', 'b2']
        """
        fillers = dict(self.fillers)
        for text, blank, _, _ in Formatter().parse(self._template_in(translator)):
            if text:
                yield text
            if blank:
                yield from _parts(fillers[blank], translator)

    def dump(self) -> dict[str, Any]:
        """The phrase as JSON data."""
        data: dict[str, Any] = {"say": self.template}
        if self.fillers:
            data["with"] = [[name, _dump_filler(filler)] for name, filler in self.fillers]
        if self.plural:
            data["plural"] = self.plural
        return data

    @staticmethod
    def load(data: dict[str, Any]) -> "Phrase":
        """The inverse of `dump`."""
        fillers = tuple((name, _load_filler(filler)) for name, filler in data.get("with", ()))
        return Phrase(data["say"], fillers, data.get("plural", ""))

    def _template_in(self, translator: Translator) -> str:
        if not self.plural:
            return translator.gettext(self.template)
        count = int(str(dict(self.fillers)["count"]))
        return translator.ngettext(self.template, self.plural, count)


def say(template: str, /, **fillers: Filler) -> Phrase:
    """Make a phrase. Write the template as a literal: translations are collected from it."""
    return Phrase(template, tuple(fillers.items()))


def say_count(singular: str, plural: str, count: int, /, **fillers: Filler) -> Phrase:
    """Make a phrase whose form depends on `{count}`."""
    return Phrase(singular, (("count", count), *fillers.items()), plural)


def colour(seat: int) -> Phrase:
    """The colour that a seat plays."""
    return (say("Red"), say("Blue"), say("Green"), say("Yellow"))[seat - 1]


def _fill(filler: Filler, translator: Translator, names: Callable[[int], str] | None) -> str:
    if isinstance(filler, Phrase):
        return filler.render(translator, names)
    if isinstance(filler, Who):
        return names(filler.seat) if names else colour(filler.seat).render(translator)
    if isinstance(filler, tuple):
        return ", ".join(_fill(item, translator, names) for item in filler)
    return str(filler)


def _parts(filler: Filler, translator: Translator) -> Iterator[str | Who]:
    if isinstance(filler, Phrase):
        yield from filler.parts(translator)
    elif isinstance(filler, Who):
        yield filler
    elif isinstance(filler, tuple):
        for place, item in enumerate(filler):
            if place:
                yield ", "
            yield from _parts(item, translator)
    else:
        yield str(filler)


def _dump_filler(filler: Filler) -> Any:
    if isinstance(filler, Phrase):
        return filler.dump()
    if isinstance(filler, Who):
        return {"seat": filler.seat}
    if isinstance(filler, tuple):
        return [_dump_filler(item) for item in filler]
    return filler


def _load_filler(data: Any) -> Filler:
    if isinstance(data, dict):
        return Who(data["seat"]) if "seat" in data else Phrase.load(data)
    if isinstance(data, list):
        return tuple(map(_load_filler, data))
    return data if isinstance(data, int) else str(data)
