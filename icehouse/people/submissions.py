"""Acts once on a form that is sent twice: by a double press, or because the answer was lost.

The form holds `{% form_id %}`, and its view has `@submit_once`. The first request's answer is
stored, and a duplicate gets that answer. A duplicate has the same address, values and cookies.
"""

import json
import secrets
import time
from base64 import urlsafe_b64encode
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from functools import wraps
from typing import NamedTuple

from cryptography.fernet import Fernet
from django import template
from django.conf import settings
from django.contrib import messages
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.backends.db import SessionStore
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.middleware.csrf import get_token
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.html import format_html
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from icehouse.people.models import Submission
from icehouse.people.sessions import user_of

KEPT_FOR = timedelta(minutes=2)
#: A request that has not answered by then is taken to have died with its process.
LEASE = timedelta(seconds=30)
_POLL_SECONDS = 0.05

_View = Callable[..., HttpResponse]

register = template.Library()


@register.simple_tag
def form_id() -> str:
    return format_html('<input type="hidden" name="form_id" value="{}">', secrets.token_hex(16))


def submit_once(view: _View) -> _View:
    """Give a duplicate submit the first one's answer, and do not run the view again.

    The view runs only behind the CSRF check. A stored answer is looked up before that check,
    because signing in or out changes the token while the form is still on screen.
    """

    @csrf_protect
    def run_once(request: HttpRequest, key: _Key, /, **parts: str) -> HttpResponse:
        if answer := _claim(key):
            return answer.give(request)
        try:
            response = view(request, **parts)
            return _store(request, key, response).give(request) if _acted(response) else response
        finally:
            Submission.objects.filter(pk=key.digest, answer="").delete()

    protected = csrf_protect(view)

    @csrf_exempt
    @wraps(view)
    def guarded(request: HttpRequest, **parts: str) -> HttpResponse:
        if not request.POST.get("form_id"):
            return protected(request, **parts)
        key = _Key(request, request.COOKIES.get(settings.SESSION_COOKIE_NAME))
        answer = key.stored_answer()
        return answer.give(request) if answer else run_once(request, key, **parts)

    return guarded


def is_duplicate(request: HttpRequest) -> bool:
    """Whether this form was sent before, so that `submit_once` has or will have its answer."""
    if not request.POST.get("form_id"):
        return False
    key = _Key(request, request.COOKIES.get(settings.SESSION_COOKIE_NAME))
    return Submission.objects.filter(pk=key.digest, expires_at__gt=timezone.now()).exists()


def clear_expired() -> None:
    Submission.objects.filter(expires_at__lte=timezone.now()).delete()


class _Answer(NamedTuple):
    """A redirect or a script's JSON, and all that middleware will add to it as cookies."""

    location: str | None
    body: str
    csrf_secret: str | None
    session_key: str | None
    messages: list[tuple[int, str]]

    def give(self, request: HttpRequest) -> HttpResponse:
        if self.session_key and self.session_key != request.session.session_key:
            request.session = SessionStore(self.session_key)
            request.user = user_of(request)
        if self.csrf_secret != request.META.get("CSRF_COOKIE"):
            request.META["CSRF_COOKIE"] = self.csrf_secret
            get_token(request)  # Has the cookie sent.
        list(messages.get_messages(request))  # The answer holds those that were unread.
        for level, words in self.messages:
            messages.add_message(request, level, words)
        if self.location:
            return HttpResponseRedirect(self.location)
        return HttpResponse(self.body, content_type="application/json")


class _Key:
    """Finds and decrypts the answer to one form from one browser.

    It is derived from the request, since a backup holds the site's own key.
    """

    def __init__(self, request: HttpRequest, session_key: str | None) -> None:
        browser = [request.META.get("CSRF_COOKIE"), session_key]
        sent = json.dumps([browser, request.get_full_path(), sorted(request.POST.lists())])
        derived = salted_hmac("icehouse.submission", sent, algorithm="sha512").digest()
        self.digest = derived[:32].hex()
        self.cipher = Fernet(urlsafe_b64encode(derived[32:]))

    def stored_answer(self) -> _Answer | None:
        rows = Submission.objects.filter(pk=self.digest, expires_at__gt=timezone.now())
        row = rows.exclude(answer="").first()
        return _Answer(*json.loads(self.cipher.decrypt(row.answer))) if row else None

    def store(self, answer: _Answer) -> None:
        encrypted = self.cipher.encrypt(json.dumps(answer).encode()).decode()
        Submission(self.digest, encrypted, timezone.now() + KEPT_FOR).save()


def _claim(key: _Key) -> _Answer | None:
    """Wait for the answer of a request that came first. With none, this request is to act."""
    while not (answer := key.stored_answer()):
        now = timezone.now()
        with suppress(IntegrityError), transaction.atomic():
            Submission.objects.filter(pk=key.digest, expires_at__lte=now).delete()
            Submission.objects.create(pk=key.digest, expires_at=now + LEASE)
            return None
        time.sleep(_POLL_SECONDS)
    return answer


def _acted(response: HttpResponse) -> bool:
    """A page is the form shown again, with its errors, so it may be sent anew."""
    return isinstance(response, HttpResponseRedirect | JsonResponse) and response.status_code < 400


@transaction.atomic
def _store(request: HttpRequest, key: _Key, response: HttpResponse) -> _Answer:
    """Store it for the browser as it was, and as it will be if the answer's cookies reach it."""
    if request.session.modified and not request.session.is_empty():
        # The middleware would save it too late, or never if the browser has hung up.
        with suppress(UpdateError):
            request.session.save()
    answer = _Answer(
        response.get("Location"),
        response.text,
        request.META.get("CSRF_COOKIE"),
        request.session.session_key,
        [(each.level, str(each)) for each in messages.get_messages(request)],
    )
    key.store(answer)
    session_key = answer.session_key or request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    _Key(request, session_key).store(answer)
    return answer
