"""The worker's part in jobs, done by the test itself."""

from datetime import timedelta

from asgiref.sync import async_to_sync
from django.utils import timezone

from icehouse.jobs import queue
from icehouse.jobs.kinds import registered
from icehouse.jobs.models import Job
from icehouse.worker.jobs import carry_out


def work(time_machine, seconds=30):
    """Let time pass, and run each job that falls due in it. It needs a transactional database."""
    end = timezone.now() + timedelta(seconds=seconds)
    while next_job := Job.objects.filter(due_at__lte=end).order_by("due_at").first():
        time_machine.move_to(max(next_job.due_at, timezone.now()))
        for job in queue.lease(dict.fromkeys(registered, 1)):
            async_to_sync(carry_out)(job, registered[job.kind])
    time_machine.move_to(max(end, timezone.now()))
