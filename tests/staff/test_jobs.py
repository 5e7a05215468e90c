import pytest
from django.utils import timezone

from icehouse.jobs.models import Job
from tests.staff.admins import JOBS, LIST, plain
from tests.support.tables import Party

pytestmark = pytest.mark.django_db


def failed(**arguments):
    now = timezone.now()
    return Job.objects.create(
        kind="mail",
        arguments=arguments,
        created_at=now,
        given_up_at=now,
        attempts=8,
        failure="Oops",
    )


def retry(client, *jobs, **fields):
    ticked = {"action": "retry", "index": 0, "_selected_action": jobs}
    return client.post(JOBS, ticked | fields, follow=True)


def test_jobs_that_were_given_up_are_listed_with_no_argument_but_their_table(boss):
    assert "No job has failed" in boss.get(JOBS).text
    party, now = Party(), timezone.now()
    job = failed(table_id=party.id, to="ann@example.org")
    Job.objects.create(kind="still-due", created_at=now, due_at=now)
    shown = boss.get(JOBS).text
    assert f"mail {party.id} Oops 8" in plain(shown)
    assert f"{LIST}{party.id}/change/" in shown
    assert "example.org" not in shown
    assert "still-due" not in shown
    assert "1 failed job" in boss.get("/admin/").text
    assert boss.get(f"{JOBS}{job.pk}/change/").status_code == 404
    assert boss.get(JOBS, {"arguments__icontains": "ann"}).status_code == 400


def test_a_retry_makes_a_job_due_once(boss):
    first, second = failed(), failed()
    assert "1 job will be tried again" in retry(boss, first.pk).text
    assert "already done" in retry(boss, first.pk).text
    assert list(Job.objects.filter(due_at=None)) == [second]
    assert "No job has failed" in retry(boss, 0, select_across=1).text
    assert retry(boss, "x").status_code == 400


def test_a_reviewer_cannot_retry(reviewer):
    assert retry(reviewer, failed().pk).status_code == 403
    assert Job.objects.get().due_at is None
