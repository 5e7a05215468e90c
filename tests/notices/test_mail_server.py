"""From the host's three variables to a real server, which wants TLS and a password."""

from urllib.parse import quote

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command

from icehouse.hosting.environment import public_url
from icehouse.hosting.mail import mail_settings
from tests.support.mail import MailServer
from tests.support.tables import Party

LOGIN = ("games@example.org", "p@s/s+w#r?d:%41")
SCHEMES = {"smtp+tls": False, "smtp+ssl": True, "smtps": True}

pytestmark = pytest.mark.filterwarnings("ignore:Requiring AUTH", "ignore:Session.login_data")


@pytest.fixture
def configure(settings, monkeypatch):
    def configure(url, site="https://games.example.org:8443", sender="games@example.org"):
        monkeypatch.setenv("EMAIL_URL", url)
        monkeypatch.setenv("ICEHOUSE_URL", site)
        monkeypatch.setenv("ICEHOUSE_EMAIL_FROM", sender)
        settings.MAIL_IS_ON, settings.PUBLIC_URL = True, public_url()
        for name, value in mail_settings().items():
            setattr(settings, name, value)

    return configure


def url_of(smtp, scheme, password=LOGIN[1]):
    return f"{scheme}://{quote(LOGIN[0])}:{quote(password, safe='')}@127.0.0.1:{smtp.port}"


@pytest.mark.parametrize("password", [LOGIN[1], "hasło-d’été"])
@pytest.mark.parametrize("scheme", SCHEMES)
def test_mail_goes_over_tls_with_a_password(configure, tls, work, scheme, password):
    with MailServer(tls, SCHEMES[scheme], (LOGIN[0], password)) as smtp:
        configure(url_of(smtp, scheme, password))
        Party().client(1).post("/account/notices", {"email": "ann@example.org"})
        work()
    assert [mail["To"] for mail in smtp.received] == ["ann@example.org"]
    assert smtp.greetings == ["games.example.org"]


@pytest.mark.parametrize("scheme", ["smtp+tls", "smtps"])
def test_a_wrong_password_and_an_unknown_certificate_are_named(configure, tls, monkeypatch, scheme):
    with MailServer(tls, SCHEMES[scheme], LOGIN) as smtp:
        for wrong in ("wrong", "złe"):
            configure(url_of(smtp, scheme, wrong))
            with pytest.raises(CommandError, match=r"user or password.*535 5\.7\.8 Authentication"):
                call_command("testmail", "owner@example.org")
        configure(url_of(smtp, scheme))
        monkeypatch.delenv("SSL_CERT_FILE")
        with pytest.raises(CommandError, match=r"TLS failed.*certificate verify failed"):
            call_command("testmail", "owner@example.org")
    assert smtp.received == []


@pytest.mark.parametrize(
    ("site", "name"),
    [
        ("https://games.example.org:8443", "games.example.org"),
        ("https://żubr.example.org", "xn--ubr-22a.example.org"),
        ("http://192.0.2.1:8000", "[192.0.2.1]"),
        ("http://[2001:db8::1]", "[IPv6:2001:db8::1]"),
    ],
)
def test_the_site_goes_by_its_public_name(configure, smtp, site, name):
    configure(smtp.url, site)
    call_command("testmail", "owner@example.org")
    assert smtp.greetings == [name]
    assert f"@{name}>\r\n".encode() in smtp.raw[0].partition(b"Message-ID:")[2]


@pytest.mark.parametrize("name", ["games.example.org", "Jeux d’été"])
def test_a_senders_name_may_hold_dots_and_accents(configure, smtp, name):
    configure(smtp.url, sender=f"{name} <games@example.org>")
    call_command("testmail", "owner@example.org")
    (sender,) = smtp.received[0]["From"].addresses
    assert (sender.display_name, sender.addr_spec) == (name, "games@example.org")


@pytest.mark.parametrize("password", ["p@s/s", "p@s#s", "p@s?s", "12/34", "p[s]s", "100%ff"])
def test_a_password_that_would_be_misread_is_refused_and_not_shown(configure, password):
    with pytest.raises(ImproperlyConfigured, match=r"EMAIL_URL.*percent-encode") as refusal:
        configure(f"smtp+tls://me:{password}@127.0.0.1:587")
    assert password not in str(refusal.value)
