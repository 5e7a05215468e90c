"""What the admin's home says of backups."""

from typing import Any

from django import template
from django.db import connection

from icehouse.hosting import backup_folder

register = template.Library()


@register.inclusion_tag("hosting/backup_status.html")
def backup_status() -> dict[str, Any]:
    return {"status": backup_folder.status(), "is_postgresql": connection.vendor == "postgresql"}
