"""What a page's script needs in order to subscribe."""

from pathlib import Path

from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.request import RawPostDataException
from django.middleware.csrf import get_token
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_http_methods, require_safe
from pydantic_core import from_json

from icehouse.notices.catching_up import catch_up
from icehouse.notices.models import Way
from icehouse.notices.push import subscriptions
from icehouse.notices.push.keys import public_key
from icehouse.people.guests import require_visitor


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Subscriptions belong to a worker's address, so it cannot be among a release's own files."""
    script = Path(str(finders.find("js/notices/worker.js"))).read_bytes()
    return HttpResponse(script, content_type="text/javascript")


@never_cache
@require_http_methods(["GET", "HEAD", "PUT", "POST", "DELETE"])
def subscription(request: HttpRequest) -> HttpResponse:
    """A page puts one. The service worker posts a renewal, with no page open to show what waits."""
    if request.method in ("GET", "HEAD"):
        return JsonResponse({"key": public_key(), "token": get_token(request)})
    try:
        data = from_json(request.body)
    except (ValueError, RawPostDataException):  # The check for forgery has read a multipart one.
        data = None
    person = require_visitor(request)
    if request.method == "PUT":
        subscriptions.subscribe(request, person, data)
    elif request.method == "POST":
        subscriptions.subscribe(request, person, data)
        catch_up(person, Way.PUSH)
    elif isinstance(data, dict):
        subscriptions.unsubscribe(person, data.get("endpoint"))
    return HttpResponse(status=204)
