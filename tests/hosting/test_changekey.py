"""`icehouse changekey`, on a real site that has handed out every kind of secret."""

import json
import re
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import httpx
import pytest
from websockets.sync.client import connect

from tests.releases.visitor import Visitor
from tests.support.mail import MailServer
from tests.support.programs import wait_until
from tests.support.push import PushService
from tests.support.servers import Server, Worker

PASSWORD = "three pyramids high"
KEYS = ["first key " * 6 + ".", "second key " * 6 + "."]
QUICK = {"DJANGO_SETTINGS_MODULE": "tests.support.quick_site"}
HURRY = """
from django.utils import timezone
from icehouse.jobs.models import Job
from icehouse.notices.models import Address
Address.objects.update(next_mail_at=timezone.now())
Job.objects.filter(attempts=0).update(due_at=timezone.now())
"""


class Browser(Visitor):
    @property
    def headers(self):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        return {"Cookie": cookies, "X-CSRFToken": self.cookies["csrftoken"]}

    def find(self, pattern, path):
        return re.search(pattern, self.get(path).text)[0]

    def is_still(self, name):
        return name in self.get("/account").text


class Crowd:
    """Ann is a guest with an address, push, a token and a device link. Bob has a password."""

    def __init__(self, site, smtp, service):
        self.site, self.smtp, self.service = site, smtp, service
        self.ann, self.bob = ann, bob = Browser(site.url), Browser(site.url)
        self.waiting = ann.post("/new/quicksand", name="Annabel").headers["Location"]
        event = ann.post("/events/new", title="Friday", plays="on").headers["Location"]
        self.table = ann.post("/new/ambush", seat=2, pace="days", days=3).headers["Location"]
        ann.post("/account/notices", email="ann@example.org")
        ann.post(confirmation := self.mailed("/address/confirm/"))
        bob.post(ann.find(r"/join/[\w/-]+", self.table), name="Robert")
        bob.post(
            "/account/password", username="bob", new_password1=PASSWORD, new_password2=PASSWORD
        )
        bob.post(self.table, turn=0, move="Sa1")
        site.shell(HURRY)
        httpx.put(
            f"{site.url}/account/push", json=service.subscription(), headers=ann.headers
        ).raise_for_status()
        ann.post("/account/token")
        self.token = ann.find(r"me_[0-9a-f]{40}", "/account/token")
        shown_at = ann.post("/account/link").headers["Location"]
        self.device_link = ann.find(r"/device/[\w-]+", shown_at)
        self.app_link()
        self.signed_links = [
            ann.find(r"/join/[\w/-]+", self.waiting),
            ann.find(r"/e/[\w-]+/join/\w+", event),
            ann.find(r"/c/[\w-]+/join/\w+", ann.find(r'(?<=")/c/[\w-]+', event)),
            confirmation,
            self.mailed("/unsubscribe/"),
        ]

    def mailed(self, start):
        def links():
            return re.findall(
                rf"{start}\S+", "\n".join(m.get_content() for m in self.smtp.received)
            )

        return wait_until(links, f"a mail with {start}", seconds=60)[-1]

    def app_link(self):
        headers = self.ann.headers | {"User-Agent": "(iPhone) AppleWebKit/605"}
        return httpx.get(f"{self.site.url}/site.webmanifest", headers=headers).json()["start_url"]

    def links_that_open(self):
        return [link for link in self.signed_links if httpx.get(self.site.url + link).is_success]

    def assert_ann_has_lost_nothing(self):
        site, ann = self.site, self.ann
        # An open page comes back by its socket, which cannot be given a new cookie.
        address = f"{site.socket_url}/live?table={self.table.split('/')[-1]}"
        with connect(address, origin=site.url, additional_headers=ann.headers) as socket:
            assert json.loads(socket.recv(timeout=20))["state"]["seat"]
        assert self.table in ann.get("/games").text
        assert httpx.get(site.url + ann.find(r"/join/[\w/-]+", self.waiting)).is_success
        bearer = {"Authorization": f"Bearer {self.token}"}
        assert httpx.get(f"{site.url}/api/v1/me", headers=bearer).json()["name"] == "Annabel"
        for link in (self.device_link, self.app_link()):
            (other := Browser(site.url)).post(link)
            assert other.is_still("Annabel")

        self.service.received.clear()
        ann.post(self.table, turn=1, move="Sb2")
        self.bob.post(self.table, turn=2, move="Sc3")
        site.shell(HURRY)
        wait_until(lambda: self.service.received, "a push", seconds=60)
        assert not re.search("Traceback|corrupted", site.log), site.log


@pytest.fixture
def open_site():
    with MailServer() as smtp, PushService() as service:
        mail = {"EMAIL_URL": smtp.url, "ICEHOUSE_EMAIL_FROM": "site@example.org"}
        with closing(Server(ICEHOUSE_PUSH_HOSTS=service.url, **mail, **QUICK)) as site:

            def open_site(**variables):
                site.env |= {"ICEHOUSE_URL": site.url, **variables}
                return site, Crowd(site.start(), smtp, service)

            yield open_site


def crash(site, function):
    command = [sys.executable, Path(__file__).with_name("crash.py"), "changekey"]
    assert subprocess.call(command, env=site.env | {"CRASH_AT": function}) == 9


def test_all_outlives_crashes_two_changes_and_a_restore(open_site, tmp_path):
    site, crowd = open_site()
    file = site.data_dir / "secret_key"
    first = file.read_text()
    assert "Stop every server and worker first" in site.refusal("changekey")
    site.stop()

    crash(site, "icehouse.hosting.rekeying._sign_again")
    assert file.read_text() == first
    site.manage("migrate")
    crash(site, "icehouse.hosting.key_files.KeyFiles.keep")
    assert "Run `icehouse changekey` to finish it" in site.refusal("serve", "--port", 0)
    assert "Finished" in site.manage("changekey").stdout
    assert "every link still works" in site.manage("changekey").stdout
    assert file.read_text() != first

    site.manage("backup", tmp_path / "backup")
    assert first.strip().encode() not in (tmp_path / "backup").read_bytes()
    site.env["ICEHOUSE_DATA_DIR"] = str(tmp_path / "restored")
    site.manage("restore", tmp_path / "backup")
    site.start()
    assert crowd.links_that_open() == crowd.signed_links
    assert crowd.bob.is_still("Robert")
    crowd.assert_ann_has_lost_nothing()


def test_a_key_in_the_environment_is_changed_and_then_its_leak_is_ended(open_site, postgres, redis):
    shared = {"DATABASE_URL": postgres.new_database(), "ICEHOUSE_SECRET_KEY": KEYS[0]}
    site, crowd = open_site(**shared)
    site.stop()
    with Worker(REDIS_URL=redis.url, **shared):
        assert "Stop every server and worker first" in site.refusal("changekey")
    assert "set it to the new key" in site.refusal("changekey", "--leaked")

    site.env["ICEHOUSE_SECRET_KEY"] = KEYS[1]
    assert "OLD_SECRET_KEY is not" in site.refusal("changekey", ICEHOUSE_OLD_SECRET_KEY="a slip")
    site.manage("changekey", ICEHOUSE_OLD_SECRET_KEY=KEYS[0])
    assert "is not this database's" in site.refusal("serve", "--port", 0, **shared)
    site.start()
    assert crowd.links_that_open() == crowd.signed_links
    site.stop()

    del site.env["ICEHOUSE_SECRET_KEY"]  # This time, into the data folder.
    site.manage("changekey", "--leaked", ICEHOUSE_OLD_SECRET_KEY=KEYS[1])
    site.start()
    assert crowd.links_that_open() == []
    assert crowd.bob.is_still("Robert")
    crowd.assert_ann_has_lost_nothing()


def test_with_the_key_lost_guests_keep_their_games_and_the_shut_out_stay_out(open_site):
    site, crowd = open_site()
    thief, owner = Browser(site.url), Browser(site.url)
    thief.post("/new/ambush", name="Caroline")
    thief.post("/account/notices", email="caroline@example.org")
    wait_until(lambda: crowd.smtp.received[-1]["To"] == "caroline@example.org", "her mail")
    thief.post(crowd.mailed("/address/confirm/"))
    owner.post("/sign-in/forgotten", email="caroline@example.org")
    owner.post(crowd.mailed("/device/reset/"))
    site.stop()
    assert "is not lost" in site.refusal("changekey", "--lost")

    (site.data_dir / "secret_key").unlink()
    assert "changekey --lost" in site.refusal("changekey")
    assert "must sign in again" in site.manage("changekey", "--lost").stdout
    site.start()
    assert crowd.links_that_open() == []
    assert (owner.is_still("Caroline"), thief.is_still("Caroline")) == (True, False)
    assert not crowd.bob.is_still("Robert")
    crowd.bob.post("/sign-in", username="bob", password=PASSWORD)
    crowd.assert_ann_has_lost_nothing()


def test_a_browser_that_a_race_left_two_sessions_keeps_its_sign_in():
    with Server(**QUICK) as site:
        guest, member, browser = (Browser(site.url) for _ in range(3))
        guest.post("/new/ambush", name="Annabel")
        member.post("/new/ambush", name="Robert")
        member.post(
            "/account/password", username="bob", new_password1=PASSWORD, new_password2=PASSWORD
        )
        browser.cookies |= member.cookies | guest.cookies
        assert browser.is_still("Robert")
        browser.cookies |= guest.cookies
        site.stop()
        site.manage("changekey")
        site.start()
        assert browser.is_still("Robert")
