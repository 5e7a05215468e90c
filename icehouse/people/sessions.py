"""How a sign-in begins and ends. A socket outlives one, so it must ask whether its own holds."""

from collections.abc import Collection
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.models import Session
from django.db import connection
from django.http import HttpRequest, parse_cookie
from django.utils import timezone
from django.utils.translation import gettext as _

from icehouse.lib.refusals import Unidentified
from icehouse.lib.rows import Condition
from icehouse.people import admission, cookies, sign_outs
from icehouse.people.models import Credential, Person

#: When a password or a link opened a session. That of a new guest does not have it.
PROVED = "proved"
_WAIVED = "password_waived"
_SHOWN = "password_shown"
_SHOWN_SECONDS = 10 * 60
_WAIVER_SECONDS = 60 * 60
_SESSION_HOLDS = (
    "EXISTS (SELECT 1 FROM django_session s, people_person p WHERE s.session_key = %s"
    " AND s.expire_date > %s AND p.id = %s AND p.is_active AND p.password = %s)"
)
_TOKEN_HOLDS = (
    "EXISTS (SELECT 1 FROM people_credential c, people_person p WHERE c.fingerprint = %s"
    " AND c.person_id = %s AND p.id = c.person_id AND p.is_active)"
)
_ADMITTED = (
    " AND NOT EXISTS (SELECT 1 FROM people_sanction WHERE person_id = %s AND penalty = 'expulsion')"
)


def begin(request: HttpRequest, person: Person) -> None:
    """Sign in someone who has shown a password or a link."""
    auth.login(request, person)
    request.session[PROVED] = timezone.now().timestamp()


def note_password(request: HttpRequest) -> None:
    """This session has just given the password, or chosen it."""
    request.session[_SHOWN] = timezone.now().timestamp()


def has_shown_password(request: HttpRequest) -> bool:
    return _is_within(request, _SHOWN, _SHOWN_SECONDS)


def waive_password(request: HttpRequest) -> None:
    """For an hour, let this session choose a password without giving the old one."""
    request.session[_WAIVED] = timezone.now().timestamp()


def is_password_waived(request: HttpRequest) -> bool:
    return _is_within(request, _WAIVED, _WAIVER_SECONDS)


def _is_within(request: HttpRequest, mark: str, seconds: int) -> bool:
    return bool(timezone.now().timestamp() - request.session.get(mark, 0) < seconds)


def replace(request: HttpRequest, person: Person) -> None:
    """Give a browser that has set a password a new session. Its other tabs' forms stay good."""
    token = request.META.get("CSRF_COOKIE")
    request.session.flush()
    begin(request, person)
    if token:
        request.META["CSRF_COOKIE"] = token


def end_all(request: HttpRequest, **_signal: Any) -> None:
    """On signing out. Racing answers can leave a browser two sessions, and neither may stay."""
    keys = cookies.session_keys(request.COOKIES)
    (Session.objects.filter(pk__in=keys) | sign_outs.markers(keys)).delete()


def user_of(request: HttpRequest) -> Person | AnonymousUser:
    """As Django's `get_user`, which would erase a session before its browser is told why."""
    session = request.session
    person = sign_outs.holder(session)
    if person is None or not person.is_active or sign_outs.is_outdated(session, person):
        return AnonymousUser()
    if session[auth.HASH_SESSION_KEY] != person.get_session_auth_hash():
        auth.get_user(request)  # Signs it with the site's present key.
    return person


class SignIn(NamedTuple):
    """A person, and what a socket knew them by: a session and password hash, or a token's hash."""

    person_id: int
    session_key: str
    password: str
    token: str = ""

    def condition(self) -> Condition:
        """That it has not `lapsed`, for a statement to depend on."""
        sql, values = self._holds()
        if settings.IS_INVITED:
            return Condition(sql + _ADMITTED, [*values, self.person_id])
        return Condition(sql, values)

    def _holds(self) -> Condition:
        if self.token:
            return Condition(_TOKEN_HOLDS, [self.token, self.person_id])
        now = connection.ops.adapt_datetimefield_value(timezone.now())
        return Condition(_SESSION_HOLDS, [self.session_key, now, self.person_id, self.password])

    def require(self) -> None:
        """Refuse a move by someone whose sign-in has lapsed."""
        if self.condition().holds():
            return
        if admission.shut_out([self.person_id]):
            raise admission.expelled()
        if self.token:
            raise Unidentified(_("That personal token is mistyped, or has been revoked."))
        raise Unidentified(_("You have signed out, so that move was not played."))


def identify(cookie_header: str) -> SignIn | None:
    """Who opens a socket, judged as a page's request would be."""
    request = HttpRequest()
    request.session = cookies.session_of(parse_cookie(cookie_header))
    person = user_of(request)
    if isinstance(person, Person) and (key := request.session.session_key):
        return SignIn(person.pk, key, person.password)
    return None


def why_nobody(cookie_header: str) -> sign_outs.Reason | None:
    """For a socket that `identify` did not know."""
    jar = parse_cookie(cookie_header)
    return sign_outs.reason_for(cookies.session_of(jar), jar)


def lapsed(sign_ins: Collection[SignIn]) -> set[SignIn]:
    """Those signed out, deleted, merged or expelled, or whose password or token changed."""
    browsers = [each for each in sign_ins if not each.token]
    live = Session.objects.filter(expire_date__gt=timezone.now())
    keys = set(live.filter(pk__in=[s.session_key for s in browsers]).values_list("pk", flat=True))
    people = Person.objects.filter(pk__in={s.person_id for s in browsers}, is_active=True)
    passwords = dict(people.values_list("pk", "password"))
    tokens = Credential.objects.filter(pk__in=[s.token for s in sign_ins if s.token])
    owners = dict(tokens.filter(person__is_active=True).values_list("pk", "person"))

    def is_valid(each: SignIn) -> bool:
        if each.token:
            return owners.get(each.token) == each.person_id
        return each.session_key in keys and passwords.get(each.person_id) == each.password

    expelled = admission.shut_out({each.person_id for each in sign_ins})
    return {each for each in sign_ins if each.person_id in expelled or not is_valid(each)}
