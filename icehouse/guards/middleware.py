"""Answers a refusal that a view has raised, so that no view needs to catch one."""

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from icehouse.guards.views import refused
from icehouse.lib.refusals import Invalid, Refusal


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        # Django keeps such a number out of most queries, but not out of a list of choices.
        if isinstance(exception, OverflowError) and "SQLite INTEGER" in str(exception):
            exception = Invalid(_("That number is too large."))
        return refused(request, exception) if isinstance(exception, Refusal) else None
