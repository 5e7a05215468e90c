"""A real site whose push service and mail server hang, and whose worker dies in mid-send."""

import httpx
import pytest

from tests.support import mail, push
from tests.support.programs import wait_until
from tests.support.servers import Server
from tests.support.sweeps import sampled

_VERIFY = """
from django.utils import timezone
from icehouse.notices.models import Address
from icehouse.people.models import Person
Address.objects.create(
    person=Person.objects.get(name="Bob"), email="bob@example.org", is_verified=True,
    next_mail_at=timezone.now(),
)
"""
# The gathering and the dead worker's leases would take a minute and a half of real time.
_HURRY = """
from django.utils import timezone
from icehouse.jobs.models import Job
from icehouse.notices.models import Address
Address.objects.update(next_mail_at=timezone.now())
Job.objects.filter(attempts={attempts}).update(due_at=timezone.now())
"""


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
@sampled("postgresql")
def test_no_notice_is_lost_and_no_move_waits(database, request):
    with push.PushService() as service, mail.MailServer() as smtp:
        site = Server(
            ICEHOUSE_PUSH_HOSTS=service.url, EMAIL_URL=smtp.url, ICEHOUSE_EMAIL_FROM="s@example.org"
        )
        site.env["ICEHOUSE_URL"] = site.url
        if database == "postgresql":
            site.env["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
        service.answers, smtp.answers = [push.HANG], [mail.HANG]

        def call(method, path, who=None, **body):
            headers = {"Authorization": f"Bearer {who['token']}"} if who else {}
            url = f"{site.url}/api/v1/{path}"
            return httpx.request(
                method, url, json=body, headers=headers, timeout=60
            ).raise_for_status()

        with site:
            ann, bob = (call("POST", "people", name=name).json() for name in ("Ann", "Bob"))
            call("PUT", "me/push", bob, **service.subscription())
            site.shell(_VERIFY)
            table = call("POST", "tables", ann, game="ambush", seat=1, clock={"days": 3}).json()
            call("POST", f"tables/{table['id']}/seats", bob, invite=table["invite"])
            call("POST", f"tables/{table['id']}/moves", ann, turn=0, move="Sa1")
            site.shell(_HURRY.format(attempts=0))
            wait_until(lambda: service.paths and smtp.attempts, "both sends to hang")

            other = call("POST", "tables", ann, game="ambush", seat=1, bots={"2": "easy"}).json()
            moved = call("POST", f"tables/{other['id']}/moves", ann, turn=0, move="Sa1").json()
            assert (moved["turn"], service.received, smtp.received) == (1, [], [])

            site.kill()
            site.shell(_HURRY.format(attempts=1))
            site.start()
            wait_until(lambda: service.received and smtp.received, "both to be sent again")
            assert service.received[0]["url"] == table["url"]
            assert table["url"] in smtp.received[0].get_content()
            assert "secret-endpoint" not in site.log
            assert "bob@" not in site.log
