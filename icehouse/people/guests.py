"""Becoming somebody without signing up."""

import secrets
from collections.abc import Collection
from functools import partial
from itertools import chain, count

from django.contrib import auth
from django.contrib.auth.hashers import make_password
from django.http import HttpRequest
from django.utils.translation import gettext as _

from icehouse.guards import limits
from icehouse.guards.addresses import client_address
from icehouse.lib.refusals import Forbidden, Invalid, Unidentified
from icehouse.lib.text import is_blank, one_line
from icehouse.people.admission import newcomer
from icehouse.people.models import NAME_LENGTH, Person, search_key


def friendly_name(taken: Collection[str] = ()) -> str:
    """A name to offer to someone who has not chosen one, other than those that are `taken`."""
    names, keys = _friendly_names(), set(map(search_key, taken))
    free = [name for name in names if search_key(name) not in keys]
    return own_name(secrets.choice(free or names), taken)


def own_name(name: str, taken: Collection[str]) -> str:
    """What a newcomer is called. An offered name that another has taken meanwhile is numbered."""
    if not name:
        return friendly_name(taken)
    if name not in _friendly_names():
        return name
    keys = set(map(search_key, taken))
    numbered = chain([name], (f"{name} {number}" for number in count(2)))
    return next(each for each in numbered if search_key(each) not in keys)


def _friendly_names() -> list[str]:
    # Translators: default names for players. Keep the commas; any number of names will do.
    names = _(
        "Bold Otter, Calm Heron, Clever Fox, Curious Lynx, Dapper Badger, Gentle Moose, "
        "Happy Seal, Jolly Puffin, Keen Falcon, Kind Walrus, Lucky Hare, Merry Marmot, "
        "Nimble Stoat, Patient Owl, Plucky Wren, Polite Penguin, Quick Squirrel, Quiet Deer, "
        "Sunny Finch, Swift Swallow, Tidy Beaver, Wily Raven, Wise Tortoise, Witty Magpie"
    )
    return [name.strip() for name in names.split(",")]


def clean_name(name: str) -> str:
    """A typed name, fit to show. An empty one gets a friendly default."""
    if not name.strip():
        return friendly_name()
    if is_blank(line := one_line(name, NAME_LENGTH)):
        raise Invalid(_("A name needs at least one character that can be seen."))
    return line


def new_guest(name: str) -> Person:
    """A person with no password."""
    return _new_person(name)


def new_program(name: str) -> Person:
    return _new_person(name, is_program=True)


def new_placeholder(name: str) -> Person:
    """Someone to hold a seat at a table that one device plays. They can never sign in."""
    return _new_person(name, is_placeholder=True, is_active=False)


def _new_person(name: str, **fields: bool) -> Person:
    return Person.objects.create(
        username=f"guest-{secrets.token_hex(12)}",
        name=clean_name(name),
        password=make_password(None),
        **fields,
    )


def visitor(request: HttpRequest) -> Person | None:
    """Who is asking, if they are anybody yet."""
    return request.user if isinstance(request.user, Person) else None


def require_visitor(request: HttpRequest) -> Person:
    if (person := visitor(request)) is None:
        raise Unidentified(_("You are not signed in."))
    return person


def visitor_or_guest(request: HttpRequest, name: str = "") -> Person:
    """Who is asking. A stranger becomes a guest, signed in on this browser."""
    if person := visitor(request):
        if not person.name:
            person.name = clean_name(name)
            person.save(update_fields=["name"])
        return person
    limits.NEW_GUESTS.spend(client_address(request))
    browser = request.META.get("CSRF_COOKIE")
    guest = newcomer(request, partial(new_guest, name))
    auth.login(request, guest)
    if browser:
        # Signing in changes the token, which would spoil the forms in every other open tab.
        request.META["CSRF_COOKIE"] = browser
    return guest


def require_welcome(person: Person) -> None:
    """Refuse someone whom an admin has blocked."""
    if person.is_blocked:
        raise Forbidden(_("An admin has blocked you from playing and chatting here."))
