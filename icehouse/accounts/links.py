"""The addresses of the links that sign in once, for the packages that hand them out."""

import re

from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from icehouse.people import credentials
from icehouse.people.guests import visitor
from icehouse.people.models import CredentialKind, Person

# Apple's installed apps may not get the browser's cookies. Chrome's do, and it sends the start
# address to its maker, so it must not be given a secret.
_APPLES_ENGINE = re.compile(r"\((iPhone|iPad|Macintosh)\b.*AppleWebKit/(?!.*Chrome/)")


def for_locked_out(person: Person) -> str:
    """A path that works once, for an hour. It may raise a `Refusal`."""
    return reverse("accounts:once", args=[credentials.replace(CredentialKind.SIGN_IN_LINK, person)])


def start_of_app(request: HttpRequest) -> str:
    """The manifest's `start_url`, by which an installed app becomes whoever installed it."""
    if not _APPLES_ENGINE.search(request.headers.get("User-Agent", "")[:300]):
        return "/"
    person, key = visitor(request), request.session.session_key
    if person is None or key is None or person.is_staff:
        return "/"
    # A browser asks with every page, so it gets the same link while that is young.
    halfway = timezone.now() + credentials.LIFETIMES[CredentialKind.APP_LINK] / 2
    young = credentials.held_by(person, CredentialKind.APP_LINK).filter(expires_at__gt=halfway)
    secret = credentials.recall(young, key) or credentials.issue(
        CredentialKind.APP_LINK, person, key
    )
    return reverse("accounts:app", args=[secret])
