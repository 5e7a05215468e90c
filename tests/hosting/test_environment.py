from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import ImproperlyConfigured

from icehouse.hosting import environment
from icehouse.hosting.mail import mail_settings

READERS = {
    "ICEHOUSE_URL": lambda folder: environment.public_url(),
    "ICEHOUSE_PROXIES": lambda folder: environment.count("ICEHOUSE_PROXIES", default=0),
    "ICEHOUSE_DEBUG": lambda folder: environment.switch("ICEHOUSE_DEBUG", default=False),
    "ICEHOUSE_DATA_DIR": lambda folder: environment.data_folder(),
    "ICEHOUSE_SECRET_KEY": environment.secret_key,
    "DATABASE_URL": environment.database,
    "REDIS_URL": lambda folder: environment.redis_url(),
}


@pytest.mark.parametrize(
    ("given", "origin"),
    [
        ("", ""),
        (" HTTPS://Games.Example.org:443/ ", "https://games.example.org"),
        ("http://192.168.1.5:8000", "http://192.168.1.5:8000"),
        ("http://[::1]:8000/", "http://[::1]:8000"),
        ("https://żółw.example", "https://xn--w-uga1v8h.example"),
    ],
)
def test_the_public_address_is_spelt_as_a_browser_spells_it(monkeypatch, given, origin):
    monkeypatch.setenv("ICEHOUSE_URL", given)
    assert environment.public_url() == origin


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("ICEHOUSE_URL", "games.example.org"),
        ("ICEHOUSE_URL", "ftp://games.example.org"),
        ("ICEHOUSE_URL", "https://example.org/games"),
        ("ICEHOUSE_URL", "https://example.org:port"),
        ("ICEHOUSE_URL", "https://*.example.org"),
        ("ICEHOUSE_URL", "https://[::1"),
        ("ICEHOUSE_PROXIES", "-1"),
        ("ICEHOUSE_DEBUG", "perhaps"),
        ("ICEHOUSE_DATA_DIR", __file__),
        ("ICEHOUSE_SECRET_KEY", "hunter2"),
        ("DATABASE_URL", "mysql://me:hunter2@localhost/site"),
        ("DATABASE_URL", "postgres://me:hunter2@localhost"),
        ("DATABASE_URL", "postgres://me:hunter2@localhost:port/site"),
        ("DATABASE_URL", "sqlite://:memory:"),
        ("DATABASE_URL", "hunter2"),
        ("REDIS_URL", "localhost:6379"),
        ("REDIS_URL", "redis://:hunter2@localhost:port"),
    ],
)
def test_a_wrong_value_is_refused_by_name(monkeypatch, tmp_path, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=name) as refusal:
        READERS[name](tmp_path)
    assert "hunter2" not in str(refusal.value)


def test_those_who_start_at_once_agree_on_one_key(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(environment.secret_key, [tmp_path] * 8))) == 1


def test_the_database_password_may_come_from_a_file(monkeypatch, tmp_path):
    (tmp_path / "password").write_text("a/b+c\n")
    monkeypatch.setenv("DATABASE_URL", "postgresql://me@localhost/site?sslmode=require")
    monkeypatch.setenv("DATABASE_PASSWORD_FILE", str(tmp_path / "password"))
    database = environment.database(tmp_path)
    assert database["PASSWORD"] == "a/b+c"
    assert database["OPTIONS"]["sslmode"] == "require"


MAIL = {
    "EMAIL_URL": "smtp+tls://me:hunter2%40@mail.example.org",
    "ICEHOUSE_EMAIL_FROM": "Games <games@example.org>",
    "ICEHOUSE_URL": "https://games.example.org",
}


def mail(monkeypatch, **changes):
    for name, value in (MAIL | changes).items():
        monkeypatch.setenv(name, value)
    return mail_settings()


def test_mail_is_off_until_it_is_set_up(monkeypatch):
    assert mail_settings() == {}
    found = mail(monkeypatch)
    assert (found["EMAIL_PORT"], found["EMAIL_HOST_PASSWORD"]) == (587, "hunter2@")
    assert found["DEFAULT_FROM_EMAIL"] == MAIL["ICEHOUSE_EMAIL_FROM"]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *[(name, "") for name in MAIL],
        ("EMAIL_URL", "me:hunter2@mail.example.org"),
        ("EMAIL_URL", "smtp://me:hunter2@mail.example.org:port"),
        ("ICEHOUSE_EMAIL_FROM", "Games"),
    ],
)
def test_mail_that_is_half_set_up_is_refused_by_name(monkeypatch, name, value):
    with pytest.raises(ImproperlyConfigured, match=name) as refusal:
        mail(monkeypatch, **{name: value})
    assert "hunter2" not in str(refusal.value)
