"""Hints for mypyc, which mean nothing uncompiled. Only the stub beside this file names its own."""

from collections.abc import Callable
from typing import TypeVar

_Class = TypeVar("_Class")

i64 = int


def mypyc_attr(**hints: object) -> Callable[[_Class], _Class]:
    return lambda hinted: hinted
