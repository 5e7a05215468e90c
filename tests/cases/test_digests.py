from datetime import timedelta

import pytest
from django.utils import timezone

from icehouse.cases import services
from icehouse.cases.models import Case, Complaint
from icehouse.jobs.chores import do_chores
from icehouse.people.models import Person
from tests.belongings.furnishing import give_address

QUEUE = "/admin/cases/"


@pytest.fixture
def mails_after(smtp, work, time_machine):
    def mails_after(days):
        time_machine.move_to(timezone.now() + timedelta(days=days))
        for _worker in range(2):
            do_chores()
        work()
        return len(smtp.received)

    return mails_after


def test_it_comes_once_a_week_only_if_asked_for_and_only_if_something_waits(
    mails_after, smtp, admin, boss, ann, bob
):
    def report():
        services.report(ann, services.Subject(bob.pk), Complaint.ABUSE, "A private note")

    assert "first confirm an address" in boss.get(QUEUE).text
    give_address(admin, "boss@example.org")
    report()
    assert mails_after(8) == 0
    assert "goes to boss@example.org" in boss.post(QUEUE, {"digest": "on"}, follow=True).text
    assert [mails_after(days) for days in (0, 6, 1)] == [1, 1, 2]
    mail = smtp.received[-1]
    assert (mail["Subject"], smtp.last_link()) == (
        "1 case waits at Icehouse",
        f"http://testserver{QUEUE}",
    )
    assert not any(each in mail.get_content() for each in ("private", "Bob"))
    Case.objects.update(closed_at=timezone.now())
    assert mails_after(30) == 2
    report()
    boss.post(QUEUE, {"digest": "off"})
    assert mails_after(8) == 2


def test_someone_who_has_lost_their_access_gets_none(mails_after, admin, boss, ann, bob):
    give_address(admin, "boss@example.org")
    boss.post(QUEUE, {"digest": "on"})
    services.report(ann, services.Subject(bob.pk), Complaint.ABUSE)
    Person.objects.filter(pk=admin.pk).update(is_superuser=False)
    assert mails_after(0) == 0


def test_without_mail_it_is_not_offered(boss):
    assert "Weekly mail" not in boss.get(QUEUE).text
