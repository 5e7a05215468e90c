"""Shows a refusal that no view caught as a page, where it would otherwise be a server error."""

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from icehouse.guards.views import refused
from icehouse.refusals import Refusal


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return refused(request, exception) if isinstance(exception, Refusal) else None
