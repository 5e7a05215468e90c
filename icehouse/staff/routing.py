"""The staff's socket."""

from typing import Any

from django.urls import path

from icehouse.staff.sockets import StaffSocket

_follow: Any = StaffSocket.as_asgi()

sockets: list[Any] = [path("admin/tables/table/<slug:table_id>/socket/", _follow)]
