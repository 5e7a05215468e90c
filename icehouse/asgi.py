"""The site as an ASGI application: pages and the API over HTTP, and the sockets."""

import os

import django
from django.apps import apps
from django.conf import settings

from icehouse.guards.handler import Utf8Handler

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "icehouse.settings")
_is_run_by_another_server = not apps.ready
django.setup(set_prefix=False)

from icehouse.routing import route  # noqa: E402 - it needs Django to be set up.

application = route(Utf8Handler())

if _is_run_by_another_server:
    from icehouse.hosting.startup import prepare_in_a_thread

    prepare_in_a_thread()

if settings.METRICS_TOKEN:
    from icehouse.hosting.metrics import with_metrics

    application = with_metrics(application)
