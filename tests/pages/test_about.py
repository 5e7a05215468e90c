"""The about and privacy pages follow the site's settings."""

import pytest
from django.db import connection

from tests.staff.admins import plain

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("setting", "value", "said", "no_longer_said"),
    [
        ("IS_INVITED", True, "Only people who have been admitted", "Anyone who can reach"),
        ("CHAT", "phrases", "limited to set phrases", "can type to each other"),
        ("CHAT", "off", "Chat is turned off", "Players’ chat"),
        ("MAIL_IS_ON", True, "An e-mail address, if you give one", "sends no e-mail"),
        ("ACCESS_LOG", True, "logs which pages are opened", "keeps no list"),
        ("PUBLIC_URL", "https://games.example.org", "push notices", "is not https"),
        ("METRICS_TOKEN", "secret", "collects totals", None),
        ("PROXIES", 1, "a proxy or tunnel", None),
        ("OWNER", "Oak <School>", "run by Oak <School>", "has not given their name"),
        ("CONTACT", "Ask at the office", "Contact: Ask at the office", "No contact is given"),
    ],
)
def test_each_setting_changes_the_page(client, settings, setting, value, said, no_longer_said):
    before = plain(client.get("/privacy").text)
    setattr(settings, setting, value)
    after = plain(client.get("/privacy").text)
    assert (said in before, said in after) == (False, True)
    if no_longer_said:
        assert (no_longer_said in before, no_longer_said in after) == (True, False)


def test_backups_are_promised_only_where_the_site_makes_them(client, settings):
    promise = "keeps 7 daily and 4 weekly copies"
    assert (promise in client.get("/privacy").text) == (connection.vendor == "sqlite")
    settings.BACKUP_DIR = None
    assert "makes no backups by itself" in client.get("/privacy").text


@pytest.mark.parametrize(
    ("contact", "link"),
    [
        ("head@example.org", 'href="mailto:head@example.org"'),
        ("mailto:head@example.org", 'href="mailto:head@example.org"'),
        ("See https://example.org/contact.", 'href="https://example.org/contact"'),
        ("javascript:alert(1) <b>", "<bdi>javascript:alert(1) &lt;b&gt;</bdi>"),
    ],
)
def test_a_contact_is_a_link_only_where_it_is_one(client, settings, contact, link):
    settings.CONTACT = contact
    assert link in client.get("/about").text
