"""What every command does about its terminal and its flags."""

import argparse
import io
import os
import sys
from collections.abc import Callable
from functools import wraps

Main = Callable[[list[str]], int]

# A shell reports a program that a signal stopped as 128 plus the signal's number.
_INTERRUPTED = 130
_PIPE_CLOSED = 141


def command(main: Main) -> Main:
    """Ends without a traceback on Ctrl-C or a closed pipe, and prints in any encoding."""

    @wraps(main)
    def run(argv: list[str]) -> int:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")
        try:
            status = main(argv)
            sys.stdout.flush()
        except KeyboardInterrupt:
            return _INTERRUPTED
        except BrokenPipeError:
            # Python flushes once more as it exits, which must not fail again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return _PIPE_CLOSED
        return status

    return run


def at_least(least: int) -> Callable[[str], int]:
    """The type of a flag that takes a whole number."""

    def number(text: str) -> int:
        if not text.isdecimal() or int(text) < least:
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {least} up")
        return int(text)

    return number


def progress_interval() -> float:
    """Seconds between drawings of a progress bar. A log file wants far fewer lines."""
    return 0.1 if sys.stderr.isatty() else 10
