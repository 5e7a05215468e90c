"""Becoming somebody without signing up."""

import secrets
from functools import partial

from django.contrib import auth
from django.contrib.auth.hashers import make_password
from django.http import HttpRequest
from django.utils.translation import gettext as _

from icehouse.guards import limits
from icehouse.guards.addresses import client_address
from icehouse.lib.refusals import Forbidden, Unidentified
from icehouse.people.admission import newcomer
from icehouse.people.models import Person
from icehouse.people.names import allowed_name


def new_guest(name: str) -> Person:
    """A person with no password."""
    return _new_person(allowed_name(name))


def new_program(name: str) -> Person:
    return _new_person(allowed_name(name), is_program=True)


def new_placeholder(name: str) -> Person:
    """Someone to hold a seat at a table that one device plays. They can never sign in."""
    return _new_person(name, is_placeholder=True, is_active=False)


def _new_person(name: str, **fields: bool) -> Person:
    return Person.objects.create(
        username=f"guest-{secrets.token_hex(12)}",
        name=name,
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
            person.name = allowed_name(name)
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
