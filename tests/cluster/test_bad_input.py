"""Every address, field and socket of a real server gets bad input, and none fails on it."""

import json
from collections import defaultdict
from contextlib import ExitStack, closing, suppress
from itertools import product
from urllib.parse import quote, urlencode

import httpx
import pytest
from django.conf import settings
from django.urls import resolve
from django.utils.regex_helper import normalize
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from icehouse import routing
from icehouse.api.inputs import NewMove, NewOffer, NewSeat, NewTable
from tests.api.remote import Remote, hear
from tests.cluster.sweeping import BINARY, BODIES, JUNK, MESSAGES, ODD_VALUES, Fields, addresses
from tests.support.servers import Server
from tests.support.services import Caddy, Redis
from tests.support.sweeps import if_exhaustive, sample, sampled, size

CSRF = "a" * 32
QUICK = {"DJANGO_SETTINGS_MODULE": "tests.support.quick_site"}
SOCKETS = [normalize(route.pattern.regex.pattern)[0][0] for route in routing.SOCKETS]
SOCKETS.append("live?table=%(table_id)s&")


class Sweeper:
    """A signed-in visitor who notes each answer that is the server's own fault."""

    def __init__(self, site, http, spares):
        self.site, self._http, self._spares = site, http, spares
        self.faults, self.is_stranger = [], False
        self._take_over()

    @property
    def headers(self):
        if self.is_stranger:
            return {"Cookie": f"csrftoken={CSRF}", "X-CSRFToken": CSRF}
        return {
            "Cookie": f"{settings.SESSION_COOKIE_NAME}={self.me['session']}; csrftoken={CSRF}",
            "X-CSRFToken": CSRF,
            "Authorization": f"Bearer {self.me['token']}",
        }

    def path(self, address, **given):
        """An address with its blanks filled: sensibly, except for those given."""
        me = self.me
        area = address.split("/")[0]
        stage = {"join": "waiting", "review": "finished"}.get(area, "playing")
        blanks = {"table_id": me[stage], "source_id": me["finished"], "secret": me["invite"]}
        blanks |= dict.fromkeys(["object_id", "subject"], me["opponent"])
        blanks |= {"game": "ambush", "key": "ambush", "action": "rename", "app_label": "tables"}
        blanks |= {name: me[name] for name in ("public_id", "club_id", "event_id")}
        return "/" + address % defaultdict(lambda: 1, blanks | given)

    def junk(self, place):
        """Each place in the sample gets the likeliest to do harm."""
        worst, *rest = self.site.junk
        is_in_sample = 0 in sample(range(3), 1, seed=f"{worst} {place}")
        return [worst] * is_in_sample + if_exhaustive(*rest)

    def send(self, method, path, headers=(), **options):
        answer = self._http.request(method, path, headers=self.headers | dict(headers), **options)
        if answer.status_code >= 500:
            self.faults.append(f"{answer.status_code} {method} {path[:99]} {str(options)[:200]}")
        sessions = [v for name, v in answer.cookies.items() if name.startswith("icehouse_session")]
        if "icehouse_session" in answer.headers.get("Set-Cookie", "") and not self.is_stranger:
            if session := next(iter(sessions), None):
                self.me["session"] = session
            if not session or self._http.get("/admin/", headers=self.headers).is_redirect:
                self._take_over()
        return answer

    def submit(self, method, path, fields):
        if method == "GET":
            return self.send(method, f"{path}?{urlencode(fields)}")
        kind = {"Content-Type": "application/x-www-form-urlencoded"}
        return self.send(method, path, kind, content=urlencode(fields))

    def connect(self, path):
        url, origin = self.site.socket_url + path, self.site.url
        return connect(url, origin=origin, additional_headers=self.headers)

    def _take_over(self):
        """Some routes sign a visitor out, whatever is sent to them."""
        self.me = self._spares.pop()


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def site(request):
    """The default set-up, and the public one: behind the proxy, with Redis.

    Whichever tests have used it, every stored game must still agree with its log.
    """
    with ExitStack() as stack:
        if request.param == "sqlite":
            site = stack.enter_context(Server(**QUICK))
        else:
            proxy = stack.enter_context(closing(Caddy()))
            site = Server(
                DATABASE_URL=request.getfixturevalue("postgres").new_database(),
                REDIS_URL=stack.enter_context(Redis()).url,
                ICEHOUSE_URL=proxy.url,
                ICEHOUSE_PROXIES=1,
                **QUICK,
            )
            proxy.serve(stack.enter_context(site))
            site.url, site.socket_url = proxy.url, proxy.socket_url
        visitors = size(22, whole=36)
        made = site.shell(f"from tests.cluster.visitors import *; print_visitors({visitors})")
        site.visitors, site.junk = json.loads(made), JUNK[request.param]
        yield site
        site.manage("verify")


@pytest.fixture
def sweeper(site, request):
    """Beside it is a game of other people's, which must come to no harm."""
    earlier = len(site.log)
    with (
        httpx.Client(base_url=f"{site.url}/api/v1/", timeout=60) as others,
        httpx.Client(base_url=site.url, timeout=60) as http,
    ):
        table = Remote(others).play("1:Sa1")
        with table.stream() as stream:
            before = hear(stream)
            yield (sweeper := Sweeper(site, http, site.visitors))
            print(site.log[earlier:])
            assert not sweeper.faults, "\n".join(sweeper.faults)
            assert table.read() == before
            table.play("2:Sb2")
            assert hear(stream)["last_moves"] == ["2:Sb2"]
    assert "Traceback" not in site.log[earlier:]
    if "address" in request.fixturenames:  # A socket's bad input leaves its visitor as they were.
        site.visitors.append(sweeper.me)


def test_every_address_with_junk_in_its_path(sweeper):
    for address, blanks in addresses():
        for blank in blanks:
            junks = sweeper.junk(address + blank)
            paths = [sweeper.path(address, **{blank: quote(junk)}) for junk in junks]
            for path in paths:
                sweeper.send("GET", path)
            for method, path in product(("POST", "DELETE"), paths[:1]):
                sweeper.send(method, path)


@sampled("sqlite")
def test_every_address_with_every_method_and_a_bad_body(sweeper):
    """Neither depends on the database, so each site takes half."""
    half = slice(sweeper.site.junk is JUNK["sqlite"], None, 2)
    for address, _blanks in addresses():
        for method in sample(("HEAD", "PUT", "DELETE", "OPTIONS")[half], 1, seed=address):
            sweeper.send(method, sweeper.path(address), content=BINARY)
        for kind, body in sample(BODIES[half], 1, seed=address):
            sweeper.send("POST", sweeper.path(address), {"Content-Type": kind}, content=body)


def test_every_field_of_every_form_and_link(sweeper):
    swept = set()
    for is_stranger, (address, _blanks) in product([False, True], addresses()):
        sweeper.is_stranger = is_stranger
        for method, path, fields in Fields(sweeper.send("GET", sweeper.path(address))).requests:
            fields.pop("csrfmiddlewaretoken", None)
            for name in fields:
                if (field := (method, resolve(path).view_name, name)) not in swept:
                    swept.add(field)
                    for junk in sweeper.junk(str(field)):
                        sweeper.submit(method, path, fields | {name: junk})
    assert {("POST", "tables:table", "move"), ("POST", "admin:login", "username")} <= swept


@sampled("postgresql")
def test_every_field_of_the_api(sweeper):
    table = sweeper.path("api/v1/tables/%(table_id)s")
    bodies = {
        "/api/v1/tables": (NewTable, {"game": "antshouse"}),
        f"/api/v1/tables/{sweeper.me['waiting']}/seats": (NewSeat, {}),
        f"{table}/moves": (NewMove, {"turn": 2, "move": "nowhere"}),
        f"{table}/offers": (NewOffer, {}),
    }
    values = [*ODD_VALUES, {"initial": 10**400}, {"2": "a\0b", "99": "easy"}]
    for path, (model, body) in bodies.items():
        for field, value in product([*model.model_fields, "", "a\0b"], values):
            sweeper.send("POST", path, content=json.dumps(body | {field: value}))


def test_an_oversized_body_or_address_is_refused(sweeper):
    for path in ("/import", "/api/v1/tables", sweeper.path("t/%(table_id)s")):
        body = b"x" * (settings.REQUEST_BODY_BYTES + 1)
        assert sweeper.send("POST", path, content=body).status_code == 413
        assert sweeper.send("GET", f"{path}?{'x' * 20_000}").status_code == 414


@sampled("postgresql")
def test_bad_headers(sweeper):
    names = ["Accept", "Accept-Language", "Authorization", "Content-Type", "Host", "Origin"]
    names += ["If-None-Match", "Range", "Referer", "X-CSRFToken", "X-Forwarded-For"]
    cookies = [settings.SESSION_COOKIE_NAME, settings.LANGUAGE_COOKIE_NAME, "csrftoken", "messages"]
    for junk in (b"\xff\xfe", b"http://[", b"Bearer \xe9", b"bytes=9-1", b"9" * 5000):
        bad = [{name: junk} for name in names]
        bad += [{"Cookie": name.encode() + b"=" + junk} for name in cookies]
        for headers in bad:
            sweeper.send("GET", "/static/js/table/page.js", headers)
            sweeper.send("GET", sweeper.path("api/v1/tables/%(table_id)s"), headers)
            sweeper.send("POST", sweeper.path("t/%(table_id)s"), headers)


@pytest.mark.parametrize("address", SOCKETS)
def test_a_socket_answers_each_bad_message_with_an_error(sweeper, address):
    with sweeper.connect(sweeper.path(address)) as socket:
        assert "error" not in hear(socket)
        for message in MESSAGES:
            socket.send(message)
            while "error" not in (answer := hear(socket)):
                pass
            assert answer["code"] < 500, message[:99]
        socket.send("x" * (settings.SOCKET_MESSAGE_BYTES + 1))
        with pytest.raises(ConnectionClosed) as closed:
            list(iter(lambda: hear(socket), None))
        assert closed.value.rcvd.code == 1009


@pytest.mark.parametrize("address", SOCKETS)
def test_a_socket_with_junk_in_its_address(sweeper, address):
    statuses = set()
    for junk in map(quote, sweeper.site.junk):
        query = f"{'' if '?' in address else '?'}legal={junk}&language={junk}"[:9000]
        for path in (sweeper.path(address, table_id=junk), sweeper.path(address) + query):
            try:
                with sweeper.connect(path) as socket, suppress(ConnectionClosed):
                    statuses.add(hear(socket).get("code", 200))
            except InvalidStatus as refusal:
                statuses.add(refusal.response.status_code)
    assert max(statuses) < 500
