"""One site behind nginx: as the example has it, as a tunnel behaves, and wrong in one way."""

import re
import socket
import ssl
from contextlib import ExitStack
from datetime import timedelta

import httpx
import pytest

from icehouse.hosting.doctor import fetching, findings, forwarding
from icehouse.hosting.doctor.visit import Visit
from icehouse.hosting.probes import Arrival
from tests.support.nginx import Nginx
from tests.support.programs import free_port
from tests.support.servers import Server
from tests.support.tls import self_signed

KEY = "k" * 50
PASS = "proxy_pass http://127.0.0.1:8000;"
HOST = "proxy_set_header Host $http_host;"
FOR = "proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;"
APPENDED = "$proxy_add_x_forwarded_for"
LAST = "        proxy_set_header X-Forwarded-Proto $scheme;\n    }"
#: As `addProxyForwardedHeaders` in Tailscale's ipn/ipnlocal/serve.go, which also keeps Host.
FUNNEL = {
    FOR: """proxy_set_header X-Forwarded-For $remote_addr;
        proxy_set_header X-Forwarded-Host $http_host;
        proxy_set_header Tailscale-Funnel-Request ?1;"""
}
#: Each mistake, with the one check that must fail and a part of its mend.
MISTAKES = {
    "no upgrade": ({"proxy_set_header Upgrade $http_upgrade;": ""}, "socket", "Upgrade"),
    "no Origin": ({HOST: f'{HOST} proxy_set_header Origin "";'}, "socket", "Origin"),
    "no query": ({PASS: "proxy_pass http://127.0.0.1:8000$uri;"}, "socket", "query"),
    "no Host": ({HOST: ""}, "page", "pass on Host"),
    "another Host": ({HOST: "proxy_set_header Host backend;"}, "page", "pass on Host"),
    "no scheme": ({"proxy_set_header X-Forwarded-Proto $scheme;": ""}, "https", "Forwarded-Proto"),
    "no address": ({APPENDED: '""'}, "address", "share one address's limits.* append"),
    "the visitor's word": ({FOR: ""}, "address", "claim any address.* append"),
    "a second proxy": ({APPENDED: f'"{APPENDED}, 10.0.0.1"'}, "address", "ICEHOUSE_PROXIES=2"),
    "a port": ({APPENDED: "$remote_addr:$remote_port"}, "address", "bare addresses"),
    "no TLS": ({"listen 443 ssl http2": "listen 443"}, "https", "does not speak TLS"),
    "another site": ({PASS: "return 200 Welcome;"}, "page", "not as this site would"),
    "a redirect": ({PASS: "return 302 https://www.example.org/;"}, "page", "leads to https://www"),
    "no static files": ({LAST: LAST + " location /static/ { return 404; }"}, "page", "/static/"),
    "another home": ({LAST: LAST + " location = / { return 200 Hi; }"}, "page", "home page"),
}


@pytest.fixture(scope="module")
def site():
    port = free_port()
    with Server(
        "--no-worker", ICEHOUSE_URL=f"https://127.0.0.1:{port}/", ICEHOUSE_SECRET_KEY=KEY
    ) as site:
        site.public_port, site.public_url = port, f"https://127.0.0.1:{port}"
        yield site


@pytest.fixture
def proxy(site, settings, monkeypatch):
    """Starts nginx, and gives this process the site's settings and trust in the certificate."""
    settings.PUBLIC_URL, settings.SECRET_KEY = site.public_url, KEY

    def start(edits=(), upstream=site.port, **certificate):
        nginx = Nginx(site.public_port, upstream, edits)
        if certificate:
            self_signed(nginx.certificate, **certificate)
        monkeypatch.setenv("SSL_CERT_FILE", str(nginx.certificate))
        return stack.enter_context(nginx)

    with ExitStack() as stack:
        yield start


def failures(url):
    visit = Visit(url)
    checks = (visit.page, visit.socket, visit.https, visit.address)
    found = {check.__name__: findings.run(check.__name__, check) for check in checks}
    return {name: words for name, (verdict, words) in found.items() if verdict == "FAIL"}


def assert_only(url, check, mend):
    found = failures(url)
    assert list(found) == [check], found
    assert re.search(mend, found[check])


def visitor(site):
    trust = ssl.create_default_context()
    return httpx.Client(base_url=site.public_url, verify=trust, follow_redirects=True, timeout=30)


def test_behind_the_example_every_check_passes(site, proxy):
    lines = site.manage("doctor", SSL_CERT_FILE=proxy().certificate).stdout.splitlines()
    verdicts = {name: verdict for verdict, name, *_ in map(str.split, lines)}
    names = "page socket https address mail database disk key backup engine"
    assert list(verdicts) == names.split()
    assert {verdicts[name] for name in ("page", "socket", "https", "address", "key")} == {"ok"}


@pytest.mark.parametrize("mistake", MISTAKES)
def test_one_mistake_fails_one_check(site, proxy, mistake):
    edits, check, mend = MISTAKES[mistake]
    proxy(edits)
    assert_only(site.public_url, check, mend)


@pytest.mark.parametrize(("hours", "mend"), [(-1, "has expired"), (1, "Renew it")])
def test_a_certificate_at_its_end(site, proxy, hours, mend):
    proxy(left=timedelta(hours=hours))
    assert_only(site.public_url, "https", mend)


def test_a_certificate_that_nobody_vouches_for(site, proxy, monkeypatch):
    proxy()
    monkeypatch.delenv("SSL_CERT_FILE")
    assert_only(site.public_url, "https", "not trusted")


def test_no_proxy_and_then_no_site(site, proxy):
    assert_only(site.public_url, "page", "Nothing listens")
    proxy(upstream=free_port())
    assert_only(site.public_url, "page", "502: the proxy cannot reach the site")


def test_another_icehouse(site, proxy, settings):
    proxy()
    settings.SECRET_KEY = "x" * 50
    assert_only(site.public_url, "page", "another secret key")


def test_a_command_that_lacks_the_sites_address_is_told_it(site, settings):
    settings.SECRET_KEY = KEY
    assert_only(site.url, "page", f"ICEHOUSE_URL={site.public_url},")


def test_a_server_that_says_nothing_is_given_up(monkeypatch):
    monkeypatch.setattr(fetching, "TIMEOUT", 0.1)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        assert_only(f"http://127.0.0.1:{silent.getsockname()[1]}", "page", "did not answer")


@pytest.mark.parametrize(
    ("arrival", "mend"),
    [
        ({"peer": "172.18.0.2", "is_proxy_believed": False}, "ICEHOUSE_PROXIES=1"),
        ({"hops": ["127.0.0.1"], "address": "127.0.0.1"}, "not 10.0.0.5. Have the proxy append"),
    ],
    ids=["a proxy on another machine", "a proxy that names the one before it"],
)
def test_mistakes_that_loopback_cannot_show(arrival, mend):
    url, own = "https://games.example.org", "10.0.0.5"
    sound = Arrival("games.example.org", "8000", True, "127.0.0.1", [own], True, own, 1, url, False)
    assert forwarding.check(url, own, sound, sound).verdict == "ok"
    with pytest.raises(findings.Fault, match=mend):
        forwarding.check(url, own, *[sound._replace(**arrival)] * 2)


def test_behind_a_tunnel_its_address_is_all_that_the_site_needs(site, proxy):
    proxy(FUNNEL)
    assert failures(site.public_url) == {}

    def post(client, path, **fields):
        client.get(path)
        fields["csrfmiddlewaretoken"] = client.cookies["csrftoken"]
        return client.post(path, data=fields, headers={"Origin": site.public_url})

    with visitor(site) as owner, visitor(site) as friend:
        waiting = post(owner, "/new/ambush")
        invite = re.search(rf'value="({site.public_url}/join/[^"]+)"', waiting.text)[1]
        assert post(friend, invite, name="Bob").url == waiting.url
        assert "Bob" in owner.get(waiting.url).text


def test_the_owners_old_address_leads_on_but_not_for_ever(site, proxy):
    proxy(FUNNEL)
    with visitor(site) as owner:
        page = owner.get(f"{site.url}/admin/login/")
        assert "no-store" not in owner.get("/robots.txt").headers.get("Cache-Control", "")
    assert (page.status_code, page.url) == (200, f"{site.public_url}/admin/login/")
    assert "no-store" in page.history[0].headers["Cache-Control"]


def test_the_example_leaves_refusals_to_the_site(site, proxy, settings):
    proxy()
    with visitor(site) as client:
        large = client.post("/", content=b"x" * (settings.REQUEST_BODY_BYTES + 1))
        assert (large.status_code, "nginx" in large.text) == (413, False)
        long = client.get("/admin/?q=" + "x" * 12_000, follow_redirects=False)
        assert long.status_code == 302


def test_the_example_logs_no_invite(site, proxy):
    nginx, invite = proxy(upstream=free_port()), "/join/abc/s3cret"
    with visitor(site) as client:
        assert client.get(invite, headers={"Referer": site.public_url + invite}).status_code == 502
    plain = httpx.get(f"http://127.0.0.1:{nginx.http_port}{invite}")
    assert plain.headers["Location"] == f"https://games.example.org{invite}"
    nginx.stop()
    logs = "".join(file.read_text() for file in nginx.folder.glob("*log"))
    assert "upstream=502" in logs
    assert "s3cret" not in logs
