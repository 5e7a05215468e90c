"""Who may read the tables, and who may act on them."""

from collections.abc import Callable, Collection
from functools import wraps
from typing import Any

from django.apps import AppConfig
from django.apps import apps as installed_apps
from django.apps.registry import Apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils.translation import gettext as _

from icehouse.lib.refusals import Forbidden
from icehouse.people.models import Person

REVIEWERS = "Reviewers"

View = Callable[..., HttpResponseBase]


def may_review(person: Person | AnonymousUser) -> bool:
    return may_moderate(person) or (person.is_staff and person.has_perm("tables.view_table"))


def may_moderate(person: Person | AnonymousUser) -> bool:
    """Whether someone may act. It is the admin's only change to a table, hence the permission."""
    return person.is_staff and person.has_perm("tables.change_table")


def is_owner(person: Person | AnonymousUser) -> bool:
    return person.is_superuser


def require_impartial(request: HttpRequest, concerned: Collection[int | None]) -> None:
    """A superuser may be the only admin, so they alone deal with what concerns themselves."""
    if request.user.pk in concerned and not request.user.is_superuser:
        raise Forbidden(_("This concerns you, so another admin must deal with it."))


def only(allowed: Callable[[Person | AnonymousUser], bool], view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        if not allowed(request.user):
            raise PermissionDenied
        return view(request, **arguments)

    return guarded


def create_reviewers(
    sender: AppConfig, using: str, apps: Apps = installed_apps, **_signal: Any
) -> None:
    """After each migration, see that there is a group that can read but not act."""
    try:
        apps.get_model("tables", "Table")
        groups = apps.get_model("auth", "Group").objects.using(using)
        permissions = apps.get_model("auth", "Permission").objects.using(using)
    except LookupError:  # The database was migrated only part of the way.
        return
    create_permissions(sender, verbosity=0, using=using, apps=apps)  # Django gets to it later.
    reviewers, _created = groups.get_or_create(name=REVIEWERS)
    reviewers.permissions.add(
        permissions.get(content_type__app_label="tables", codename="view_table")
    )
