"""The review's socket."""

from typing import Any

from django.urls import path

from icehouse.staff.sockets import ReviewSocket

_follow: Any = ReviewSocket.as_asgi()

sockets: list[Any] = [path("admin/tables/table/<slug:table_id>/socket/", _follow)]
