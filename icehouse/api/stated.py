"""Limits for the schema alone: a service enforces them, in better words than pydantic's."""

from typing import Any

from pydantic import Field

#: Matches whatever `lib.text.printable` might shorten: all but ASCII words with single spaces.
_UNTIDY = "^ | $|  |[^ -~]"


def stated(**limits: int) -> Any:
    return Field(json_schema_extra={**limits})


def stated_line(length: int) -> Any:
    """A line is tidied before it is counted, so one that is sent untidy may be longer."""
    return Field(json_schema_extra={"anyOf": [{"maxLength": length}, {"pattern": _UNTIDY}]})
