"""A board's address. Unless it is a study's, it holds the whole tree, so a link shares that."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

from django.urls import reverse
from django.utils.translation import gettext as _

from games import Game, Match, Position, RulesError
from games.records import Record
from icehouse.lib.refusals import Conflict, Invalid, Refusal
from icehouse.study import notes, tree_text
from icehouse.study.analysis import Analysis, after, move_text
from icehouse.study.queries import whole_number
from icehouse.study.sources import Source
from icehouse.study.tree import NOBODY, Tree

#: In characters. Proxies take 8,000 in a header, and a request may name two addresses.
LONGEST_TREE = 3000
LONGEST_MOVES = 1500
MOST_MOVES = 500
_LONGEST_UNPACKED = 100_000


def address(analysis: Analysis, **more: object) -> str:
    source, query = analysis.source, dict[str, object]()
    if analysis.study_id:
        path, query["node"] = reverse("study:study", args=[analysis.study_id]), analysis.node
    elif source.id:
        path = reverse("study:replay", args=[source.id, analysis.shared])
    else:
        path = reverse("study:analysis", args=[source.record.start.game.key])
        query |= _setup(source.record.start)
    if not analysis.study_id and (packed := _packed(analysis.tree)):
        query["tree"] = packed
    if analysis.node not in source.plies:
        query["node"] = analysis.node
    if analysis.facing:
        query["facing"] = analysis.facing
    return f"{path}?{urlencode(query | more)}".removesuffix("?")


def saving_address(analysis: Analysis) -> str:
    """Where a board of one's own is posted, to become a study."""
    source = analysis.source
    query = address(analysis, node=analysis.node, **{"from": source.id}).partition("?")[2]
    return f"{reverse('study:save', args=[source.record.start.game.key])}?{query}"


def fits_a_link(analysis: Analysis) -> bool:
    tree = analysis.tree
    return len(tree.nodes) - len(tree.game) <= MOST_MOVES and len(_packed(tree)) <= LONGEST_TREE


def line_address(record: Record, ply: int) -> str:
    """A fresh board with a short game on it, seen after `ply` turns."""
    query = _setup(record.start) | {"moves": move_text(record.made), "at": ply}
    return (
        f"{reverse('study:analysis', args=[record.start.game.key])}?{urlencode(query, safe=':/,')}"
    )


def read_start(game: Game[Any], query: Mapping[str, Any]) -> Position:
    """Raises a `Refusal` or a `RulesError`."""
    if text := query.get("position"):
        return Position.from_text(game, text)
    options = {option.key: query[option.key] for option in game.options if option.key in query}
    return Position.start(game, whole_number(query, "seats", game.seat_counts[0]), **options)


def read_own(source: Source, query: Mapping[str, Any], ply: int) -> Analysis:
    """The inverse of `address`, and of `line_address`. Raises a `Refusal` or a `RulesError`."""
    analysis = Analysis.along(source, ply)
    try:
        if packed := query.get("tree"):
            analysis = replace(analysis, tree=_checked(source, _unpacked(source.tree, packed)))
        if moves := query.get("moves"):
            if len(moves) > LONGEST_MOVES:
                raise _too_long()
            analysis = analysis.at(source.node_at(min(ply, source.known))).following(moves)
    except (RulesError, LookupError) as error:
        if source.is_live or isinstance(error, LookupError):
            raise Conflict(_("These moves no longer follow from the game.")) from error
        raise
    return analysis.at(analysis.path[min(whole_number(query, "at", analysis.ply), analysis.ply)])


def _setup(start: Position) -> dict[str, object]:
    if not start.is_usual_start:
        return {"position": start.as_text()}
    return (
        {} if start == Position.start(start.game) else {"seats": start.seats, **dict(start.options)}
    )


def _packed(tree: Tree) -> str:
    return _pack(tree_text.dump(tree, with_paths=False))


@lru_cache(maxsize=8)
def _pack(text: str) -> str:
    # It ends in a letter, since a chat app would take a last dash for punctuation.
    return (
        urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=") + "x"
        if text
        else ""
    )


def _unpacked(game: Tree, packed: str) -> Tree:
    if len(packed) > LONGEST_TREE:
        raise _too_long()
    try:
        data = urlsafe_b64decode(packed[:-1] + "==")
        return tree_text.load(
            zlib.decompressobj().decompress(data, _LONGEST_UNPACKED).decode(), game
        )
    except (ValueError, IndexError, zlib.error) as error:
        raise _damaged() from error


def _checked(source: Source, tree: Tree) -> Tree:
    """Anyone can write an address, so each node is refereed, and its notes are checked."""
    if len(tree.nodes) - len(tree.game) > MOST_MOVES:
        raise _too_long()
    matches: dict[str, Match] = {}
    for key, node in tree.nodes.items():
        if node.parent in source.hidden and key not in source.plies:
            raise _damaged()
        if key not in source.plies:
            before = (
                matches.get(node.parent) or source.record.until(source.plies[node.parent]).match
            )
            matches[key] = after(before, node.moves)[1]
    try:
        notes.check(tree, source.record.start, NOBODY)
    except Refusal as refusal:
        raise _damaged() from refusal
    return notes.shown(tree, ())


def _too_long() -> Invalid:
    return Invalid(_("That is too many moves for a link. Import them as a record instead."))


def _damaged() -> Invalid:
    return Invalid(_("This link is damaged. Perhaps only a part of it was copied."))
