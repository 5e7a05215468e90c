"""The names that people may have, and those that the site suggests."""

import secrets
from collections.abc import Collection, Iterator
from functools import cache
from itertools import chain

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from icehouse.lib.refusals import Invalid
from icehouse.lib.text import is_blank, one_line
from icehouse.people.models import NAME_LENGTH, ChatMode, Person, search_key

#: Enough for the largest club, and too few to carry a message such as a telephone number.
_NUMBERS = ["", *(f" {number}" for number in range(2, 21))]


def are_restricted() -> bool:
    """Whether people have only names that the site suggests, or that an admin gives."""
    return settings.CHAT == ChatMode.PHRASES


def clean_name(name: str) -> str:
    """A typed name, fit to show. An empty one gets a friendly default."""
    if not name.strip():
        return friendly_name()
    if is_blank(line := one_line(name, NAME_LENGTH)):
        raise Invalid(_("A name needs at least one character that can be seen."))
    return line


def allowed_name(name: str, person: Person | None = None) -> str:
    """The same, for a name that someone asks for themselves. Refuses one that they may not have."""
    if may_have(name := clean_name(name), person):
        is_their_own = person and person.name == name
        return own_name(name, ()) if are_restricted() and not is_their_own else name
    message = _("This site allows only the names that it suggests, such as “%(name)s”.")
    raise Invalid(message % {"name": friendly_name()})


def may_have(name: str, person: Person | None = None) -> bool:
    is_given = bool(person and person.is_name_given and person.name == name)
    return not are_restricted() or is_given or name in _every_suggestion()


def friendly_name(taken: Collection[str] = ()) -> str:
    """A name to offer to someone who has not chosen one, other than those that are `taken`."""
    return next(suggestions(taken), None) or secrets.choice(_plain_names())


def suggestions(taken: Collection[str] = ()) -> Iterator[str]:
    """The free names in the active language, at random. Numbered ones come last."""
    names = _plain_names()
    secrets.SystemRandom().shuffle(names)
    return chain.from_iterable(_free([n + number for n in names], taken) for number in _NUMBERS)


def own_name(name: str, taken: Collection[str]) -> str:
    """What a newcomer is called. An offered name that another has taken meanwhile is numbered."""
    if not (plain := _every_suggestion().get(name)):
        return name or friendly_name(taken)
    free = _free([name, *(plain + number for number in _NUMBERS)], taken)
    return free[0] if free else friendly_name(taken)


def _free(names: list[str], taken: Collection[str]) -> list[str]:
    """Where nobody can type a name, the site keeps everyone's apart."""
    if are_restricted():
        taken = [*taken, *Person.objects.filter(name__in=names).values_list("name", flat=True)]
    keys = set(map(search_key, taken))
    return [name for name in names if search_key(name) not in keys]


@cache
def _every_suggestion() -> dict[str, str]:
    """In all languages, each with the name that it is without its number."""
    found: dict[str, str] = {}
    for code, _language in settings.LANGUAGES:
        with translation.override(code):
            found |= {name + number: name for name in _plain_names() for number in _NUMBERS}
    return found


def _plain_names() -> list[str]:
    # Translators: default names for players. Keep the commas; any number of names will do.
    names = _(
        "Bold Otter, Calm Heron, Clever Fox, Curious Lynx, Dapper Badger, Gentle Moose, "
        "Happy Seal, Jolly Puffin, Keen Falcon, Kind Walrus, Lucky Hare, Merry Marmot, "
        "Nimble Stoat, Patient Owl, Plucky Wren, Polite Penguin, Quick Squirrel, Quiet Deer, "
        "Sunny Finch, Swift Swallow, Tidy Beaver, Wily Raven, Wise Tortoise, Witty Magpie"
    )
    # Translators: more default names for players, none of them among the first.
    more = _(
        "Brave Lion, Breezy Gull, Bright Parrot, Busy Bee, Cheery Robin, Cosy Koala, "
        "Daring Eagle, Deft Gecko, Dreamy Panda, Eager Meerkat, Fair Swan, Fearless Tiger, "
        "Fleet Gazelle, Friendly Dolphin, Golden Oriole, Graceful Crane, Hardy Yak, Honest Bison, "
        "Lively Lemur, Loyal Wolf, Mellow Llama, Mighty Whale, Noble Stag, Playful Orca"
    )
    return [name.strip() for name in f"{names},{more}".split(",")]
