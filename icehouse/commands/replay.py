"""`icehouse replay`: referees game records, and shows how each game stands at its end."""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path

from tqdm import tqdm

from games.records import Record, RecordError, read
from icehouse.commands._terminal import command
from icehouse.commands._text_board import describe

# Far above the site's limit for a paste, because an admin's export may hold every game.
_MAX_BYTES = 200_000_000
_STDIN = "-"


@command
def main(argv: list[str]) -> int:
    """Run the command, and return its exit status."""
    args = _parser().parse_args(argv)
    status = 0
    games = (
        (name, number, found)
        for name in args.files
        for number, found in enumerate(_games_in(name), 1)
    )
    # The games themselves show progress, unless they go to a file or a pipe.
    watched = sys.stderr.isatty() and not sys.stdout.isatty()
    for name, number, found in tqdm(
        games, unit=" games", delay=2, leave=False, disable=not watched
    ):
        source = "standard input" if name == _STDIN else name
        if isinstance(found, str):
            status = 1
            if args.json:
                print(json.dumps({"error": f"{source}: {found}" if len(args.files) > 1 else found}))
            else:
                sys.stdout.flush()
                print(f"{source}: {found}", file=sys.stderr)
            continue
        for warning in found.warnings:
            sys.stdout.flush()
            print(f"{source}, game {number}: warning: {warning}", file=sys.stderr)
        if args.json:
            print(json.dumps(found.position.as_json(legal_for=found.match.waiting)))
        else:
            print(f"{source}, game {number}: {describe(found)}\n")
    return status


def _games_in(name: str) -> Iterator[Record | str]:
    """Each game in a file, or what is wrong with it."""
    try:
        data = _contents(name)
    except OSError as error:
        yield f"The file cannot be read: {error.strerror}"
        return
    if not data:
        yield "The file is empty"
        return
    for found in read(data, max_bytes=_MAX_BYTES):
        yield str(found) if isinstance(found, RecordError) else found


def _contents(name: str) -> bytes:
    """One byte more than the limit is enough for the reader to refuse a file."""
    if name == _STDIN:
        return sys.stdin.buffer.read(_MAX_BYTES + 1)
    with Path(name).open("rb") as file:
        return file.read(_MAX_BYTES + 1)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="icehouse replay",
        description="Referee game records, and show the last position of each game.",
        epilog="The exit status is 1 if any game is bad. The other games are still shown.",
    )
    parser.add_argument(
        "files", metavar="FILE", nargs="+", help="a record, or - for standard input"
    )
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each game")
    return parser


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
