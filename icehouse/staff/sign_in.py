"""Signing in to the admin. As on the site's own page, a guest's games come along."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from icehouse.accounts import arrivals
from icehouse.guards import limits
from icehouse.lib.refusals import Refusal
from icehouse.people.submissions import submit_once


class _Form(AdminAuthenticationForm):
    def clean(self) -> dict[str, Any]:
        assert self.request is not None
        limits.spend_guess(self.request)
        return super().clean()


class _SignIn(LoginView):
    form_class = _Form
    template_name = "staff/sign_in.html"
    next_page = "admin:index"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        page = admin.site.each_context(self.request) | {"title": _("Log in")}
        return super().get_context_data(**kwargs) | page | arrivals.stakes(self.request)

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        if "warned" not in self.request.POST:  # Only someone who was asked leaves games behind.
            posted: Any = self.request.POST.copy()
            posted["bring"] = "any"
            self.request.POST = posted
        try:
            arrivals.sign_in(self.request, form.get_user())
        except Refusal as refusal:
            form.add_error(None, str(refusal))
            return self.form_invalid(form)
        return redirect(arrivals.by_way_of_claims(self.request, self.get_success_url()))


@submit_once
def sign_in(request: HttpRequest) -> HttpResponse:
    page = _SignIn.as_view()(request)
    assert isinstance(page, HttpResponse)
    return page
