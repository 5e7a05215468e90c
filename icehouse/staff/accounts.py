"""The admin's page for people. It grants and withdraws access to the admin, and nothing else.

Renaming and blocking are moderation, which needs a reason. Nor can anyone's password be set here:
an admin who could sign in as an opponent would see that opponent's sealed move.
"""

from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib import admin
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from icehouse.people.models import Person
from icehouse.staff.access import REVIEWERS

if TYPE_CHECKING:
    _Admin = admin.ModelAdmin[Person]
    _CreationForm = UserCreationForm[Person]
else:
    _Admin = admin.ModelAdmin
    _CreationForm = UserCreationForm

_ACCESS = ["is_staff", "groups", "is_superuser"]
_LOOKUPS = {"is_staff__exact", "is_blocked__exact", "groups__id__exact", "groups__isnull"}
_HELP = {
    "is_staff": _("Lets this person sign in to the admin. Their groups decide what they see."),
    "groups": _("Reviewers can read, verify and export tables, but cannot moderate."),
    "is_superuser": _("Lets this person moderate, and decide who else has access."),
}


class _NewAccountForm(_CreationForm):
    class Meta:
        model = Person
        fields = ["username"]


class AccountAdmin(_Admin):
    list_display = ["username", "name", "is_staff", "is_superuser", "is_blocked", "date_joined"]
    list_filter = ["is_staff", "is_blocked", "groups"]
    search_fields = ["username", "name"]
    ordering = ["-is_staff", "username"]
    show_full_result_count = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Person]:
        """Guests cannot sign in, so there is nothing to grant them."""
        return super().get_queryset(request).exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would filter by any column, and so give a hash away letter by letter."""
        return lookup in _LOOKUPS

    def get_fields(self, request: HttpRequest, obj: Person | None = None) -> list[Any]:
        identity = self.get_readonly_fields(request, obj) or ["username", "password1", "password2"]
        return [*identity, *_ACCESS]

    def get_readonly_fields(self, request: HttpRequest, obj: Person | None = None) -> list[str]:
        return ["username", "name", "is_blocked", "date_joined"] if obj else []

    def get_form(
        self, request: HttpRequest, obj: Person | None = None, change: bool = False, **kwargs: Any
    ) -> Any:
        kwargs |= {"help_texts": _HELP, "widgets": {"groups": forms.CheckboxSelectMultiple}}
        if obj is None:
            kwargs["form"] = _NewAccountForm
        return super().get_form(request, obj, change, **kwargs)

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"is_staff": True, "groups": Group.objects.filter(name=REVIEWERS)}

    def has_view_permission(self, request: HttpRequest, obj: Person | None = None) -> bool:
        """Anyone who could grant access could make themselves a superuser."""
        return request.user.is_superuser

    def has_change_permission(self, request: HttpRequest, obj: Person | None = None) -> bool:
        return request.user.is_superuser

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.is_superuser

    def has_delete_permission(self, request: HttpRequest, obj: Person | None = None) -> bool:
        return False
