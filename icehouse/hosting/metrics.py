"""`/metrics`, in Prometheus's format. It is imported only where the host has set a token."""

import os
import re
import secrets
import socket
import time
from collections.abc import Iterator
from typing import Any

from asgiref.sync import sync_to_async
from django.conf import settings
from django.db import Error, connection
from django.db.models import Count, Q
from django.utils import timezone
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, Info, ProcessCollector
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from prometheus_client.registry import Collector

from icehouse.jobs import kinds
from icehouse.jobs.models import Job
from icehouse.tables.models import Entry, Kind, Status, Table
from icehouse.tables.services.timers import BOT_LEASE
from icehouse.tables.signals import table_changed

_API_MOVE = re.compile(r"/api/v1/tables/[^/]+/moves")
_BUCKETS = (0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)

_registry = CollectorRegistry()
_moves = Counter("icehouse_moves", "Moves stored.", ["game"], registry=_registry)
_latency = Histogram(
    "icehouse_move_seconds",
    "From reading a move to answering it.",
    buckets=_BUCKETS,
    registry=_registry,
)
_sockets = Gauge("icehouse_sockets", "Sockets open.", registry=_registry)


def with_metrics(application: Any) -> Any:
    """An ASGI application that measures another, and answers for `/metrics` at any host name."""
    table_changed.connect(_count_moves)
    ProcessCollector(registry=_registry)
    _registry.register(_Queues())
    process = Info("icehouse_process", "The process that answered.", registry=_registry)
    process.info({"host": socket.gethostname(), "pid": str(os.getpid())})

    async def measured(scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] == "websocket":
            with _sockets.track_inprogress():
                await application(scope, _timing_moves(receive), send)
        elif scope.get("path") == "/metrics":
            await _answer(scope, send)
        elif scope.get("method") == "POST" and _API_MOVE.fullmatch(scope["path"]):
            with _latency.time():
                await application(scope, receive, send)
        else:
            await application(scope, receive, send)

    return measured


def _count_moves(table: Table, entries: list[Entry], **_signal: Any) -> None:
    """A turn that a seat did not play is a reveal, a flag or the like, and no move."""
    for entry in entries:
        if entry.kind in (Kind.PLAYED, Kind.SEALED) and entry.seat:
            _moves.labels(table.game).inc()


def _timing_moves(receive: Any) -> Any:
    """A socket asks for its next message once it has answered the last."""
    read_at: float | None = None

    async def timed() -> Any:
        nonlocal read_at
        if read_at is not None:
            _latency.observe(time.perf_counter() - read_at)
        message = await receive()
        read_at = time.perf_counter() if '"move"' in (message.get("text") or "") else None
        return message

    return timed


class _Queues(Collector):
    """What waits on the whole site, as the database has it."""

    def collect(self) -> Iterator[Metric]:
        now = timezone.now()
        states = {
            "due": Count("pk", filter=Q(due_at__lte=now)),
            "later": Count("pk", filter=Q(due_at__gt=now)),
            "given_up": Count("pk", filter=Q(due_at=None)),
        }
        rows = Job.objects.values("kind").annotate(**states)
        counts: dict[str, Any] = {row["kind"]: row for row in rows}
        jobs = GaugeMetricFamily("icehouse_jobs", "Jobs stored.", labels=["kind", "state"])
        for kind in sorted({*kinds.registered, *counts}):
            for state in states:
                jobs.add_metric([kind, state], counts[kind][state] if kind in counts else 0)
        yield jobs

        # A table at which a bot owes a move is due, or leased to the worker that thinks about it.
        waking = Table.objects.filter(wake_at__lte=now + BOT_LEASE, status=Status.PLAYING)
        tables = waking.prefetch_related("seats")
        owed = sum(bool(table.seating[seat].bot) for table in tables for seat in table.waiting)
        yield GaugeMetricFamily("icehouse_bot_moves_owed", "Moves that bots have to make.", owed)


async def _answer(scope: Any, send: Any) -> None:
    headers = {b"content-type": CONTENT_TYPE_PLAIN_0_0_4.encode(), b"cache-control": b"no-store"}
    scheme, _, token = dict(scope["headers"]).get(b"authorization", b"").partition(b" ")
    is_owner = secrets.compare_digest(token.strip(), settings.METRICS_TOKEN.encode())
    if scheme.lower() == b"bearer" and is_owner:
        status, body = await sync_to_async(_read, thread_sensitive=False)()
    else:
        status, body = 401, b"Send the header Authorization: Bearer ICEHOUSE_METRICS_TOKEN.\n"
        headers[b"www-authenticate"] = b"Bearer"
    await send({"type": "http.response.start", "status": status, "headers": [*headers.items()]})
    await send({"type": "http.response.body", "body": body})


def _read() -> tuple[int, bytes]:
    """In a thread of its own, so that no move waits for it."""
    try:
        return 200, generate_latest(_registry)
    except Error:
        return 503, b"The database does not answer.\n"
    finally:
        connection.close()
