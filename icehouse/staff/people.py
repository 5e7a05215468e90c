"""The admin's list of people, guests included, and the page of each."""

from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib import admin
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.models import Group
from django.db.models import Func, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from icehouse.lib.text import printable
from icehouse.people import devices
from icehouse.people.admission import expulsion_of
from icehouse.people.models import NAME_LENGTH, Person
from icehouse.staff import activity, grants, personal_data, sanctions, search
from icehouse.staff.access import REVIEWERS, is_owner, may_moderate, only
from icehouse.staff.filters import Choice
from icehouse.staff.profile import profile_of
from icehouse.tables.models import Seat
from icehouse.tables.presenters.labels import person_name

if TYPE_CHECKING:
    _Admin = admin.ModelAdmin[Person]
else:
    _Admin = admin.ModelAdmin

_LOOKUPS = {"kind", "is_staff__exact", "is_blocked__exact", "groups__id__exact", "groups__isnull"}
_GUESTS = Q(password__startswith=UNUSABLE_PASSWORD_PREFIX)


class _Kind(Choice):
    title, parameter_name = _("account"), "kind"

    def options(self) -> dict[str, Any]:
        return {"account": _("With an account"), "guest": _("Guests")}

    def condition(self, value: str) -> Q:
        return _GUESTS if value == "guest" else ~_GUESTS


class PersonAdmin(_Admin):
    """People's pages. The form changes access alone: any other act needs a reason."""

    list_display = ["shown_name", "account", "tables", "status", "date_joined"]
    list_filter = ["is_blocked", _Kind, "is_staff", "groups"]
    list_per_page = 50
    search_fields = ["name", "username"]
    ordering = ["-is_staff", "-id"]
    show_facets = admin.ShowFacets.NEVER
    change_list_template = "staff/any_list.html"
    change_form_template = "staff/person.html"
    add_form_template = "admin/change_form.html"

    def get_urls(self) -> list[URLPattern]:
        guard = self.admin_site.admin_view
        act = guard(only(may_moderate, sanctions.moderate_person))
        lift = guard(only(may_moderate, sanctions.lift))
        link = guard(only(is_owner, sanctions.make_link))
        export = guard(only(is_owner, personal_data.export))
        delete = guard(only(is_owner, personal_data.delete))
        return [
            path("<int:person_id>/export/", export, name="people_person_export"),
            path("<int:person_id>/erase/", delete, name="people_person_erase"),
            path("<int:person_id>/moderate/<slug:action>/", act, name="people_person_moderate"),
            path("<int:person_id>/lift/<int:sanction_id>/", lift, name="people_person_lift"),
            path("<int:person_id>/link/", link, name="people_person_link"),
            *super().get_urls(),
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Person]:
        """Deleted identities, and the stand-ins at a table on one device, are not active."""
        seats = Seat.objects.filter(person=OuterRef("pk")).values_list(Func("pk", function="COUNT"))
        people = super().get_queryset(request).filter(is_active=True)
        return people.annotate(seat_count=Subquery(seats))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Person], search_term: str
    ) -> tuple[QuerySet[Person], bool]:
        if not (term := printable(search_term[: 4 * NAME_LENGTH])):
            return queryset, False
        return queryset.filter(search.called(term) | ~_GUESTS & Q(username__icontains=term)), False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would filter by any column, and so give a hash away letter by letter."""
        return lookup in _LOOKUPS

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        return super().changelist_view(request, {"title": _("People")})

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if person := kwargs["obj"]:
            context |= activity.of(request, person) | profile_of(person)
            context |= {"standing": sanctions.standing_of(person), "may_act": True}
            context |= {"title": self.shown_name(person), "subtitle": None}
            context |= {"show_save_and_add_another": False, "show_save_and_continue": False}
        return super().render_change_form(request, context, *args, **kwargs)

    def get_fields(self, request: HttpRequest, obj: Person | None = None) -> list[Any]:
        if obj is None:
            return ["username", "password1", "password2", *grants.FIELDS]
        return [*grants.FIELDS]

    def get_form(
        self, request: HttpRequest, obj: Person | None = None, change: bool = False, **kwargs: Any
    ) -> Any:
        kwargs |= {
            "form": grants.AccessForm if obj else grants.NewAccountForm,
            "help_texts": grants.HELP,
            "widgets": {"groups": forms.CheckboxSelectMultiple},
        }
        return super().get_form(request, obj, change, **kwargs)

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"is_staff": True, "groups": Group.objects.filter(name=REVIEWERS)}

    def save_model(self, request: HttpRequest, obj: Person, form: Any, change: bool) -> None:
        """A browser that came in by a link has given no password, and must not open the admin."""
        super().save_model(request, obj, form, change)
        if obj.is_staff and "is_staff" in form.changed_data:
            devices.revoke(obj, but=None)

    def log_change(self, request: HttpRequest, obj: Person, message: Any) -> Any:
        """Django would log a duplicate submit too, as changing nothing."""
        return super().log_change(request, obj, message) if message else None

    def has_module_permission(self, request: HttpRequest) -> bool:
        return may_moderate(request.user)

    def has_view_permission(self, request: HttpRequest, obj: Person | None = None) -> bool:
        return may_moderate(request.user)

    def has_change_permission(self, request: HttpRequest, obj: Person | None = None) -> bool:
        """Anyone who could grant access could make themselves a superuser. No guest signs in."""
        return request.user.is_superuser and not (obj and obj.is_guest and not obj.is_staff)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.is_superuser

    def has_delete_permission(self, request: HttpRequest, obj: Person | None = None) -> bool:
        return False

    @admin.display(description=_("name"), ordering="name_key")
    def shown_name(self, person: Person) -> str:
        name = person_name(person) if person.is_guest else str(person)
        return f"{name} ({person.typed_name})" if person.typed_name else name

    @admin.display(description=_("username"))
    def account(self, person: Person) -> str:
        if person.is_guest:
            return format_html('<span class="quiet">{}</span>', _("Guest"))
        return person.username

    @admin.display(description=_("tables"))
    def tables(self, person: Any) -> int:
        return int(person.seat_count)

    @admin.display(description=_("status"))
    def status(self, person: Person) -> str:
        role = _("Superuser") if person.is_superuser else _("Staff")
        flags = '<span class="flag">{0}</span> ' if person.is_staff else ""
        flags += '<span class="flag flag--alert">{1}</span>' if person.is_blocked else ""
        return format_html(flags, role, _("Expelled") if expulsion_of(person) else _("Blocked"))
