"""Django's admin site, as this one differs from it."""

from typing import Any

from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.decorators import method_decorator
from django.utils.translation import gettext_lazy as _
from django.views.decorators.csrf import csrf_exempt

from icehouse.guards.access import ungated


class StaffSite(admin.AdminSite):
    """The admin. It is made while the admin's modules load, so it imports them only when asked."""

    site_header = site_title = settings.SITE_NAME
    index_title = _("Administration")
    index_template = "staff/home.html"
    enable_nav_sidebar = False  # The board and the timeline need the width.

    def has_permission(self, request: HttpRequest) -> bool:
        """The one gate of every page in `admin_view`, however its visitor signed in."""
        from icehouse.staff.factor import gate

        return gate.owed(request) == gate.Owed.NOTHING

    def index(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> TemplateResponse:
        from icehouse.staff.home import news

        return super().index(request, news(request))

    def get_urls(self) -> list[Any]:
        from icehouse.staff import urls
        from icehouse.staff.factor import urls as factor_urls

        return [*urls.urlpatterns, *factor_urls.urlpatterns, *super().get_urls()]

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        """The most used first, whatever the language."""
        places = {"tables": -2, "people": -1}
        listed = super().get_app_list(request, app_label)
        return sorted(listed, key=lambda app: places.get(app["app_label"], 0))

    @method_decorator(ungated)
    @method_decorator(csrf_exempt)  # `sign_in` checks the token itself.
    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        from icehouse.staff.factor import entering, gate
        from icehouse.staff.sign_in import sign_in

        match gate.owed(request) if request.method == "GET" else None:
            case gate.Owed.NOTHING:
                return redirect("admin:index")
            case gate.Owed.CODE:
                return entering.by_way_of("admin:factor_code", request)
            case gate.Owed.SETTING_UP:
                return entering.by_way_of("admin:factor_set_up", request)
        return sign_in(request)
