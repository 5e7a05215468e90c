"""What a press does to a board's tree. Each names what it saw, so a second does nothing more."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from games.records import Shape
from icehouse.lib.actions import Action
from icehouse.lib.refusals import Conflict, Forbidden, Invalid
from icehouse.lib.text import paragraphs
from icehouse.study import notes
from icehouse.study.analysis import Analysis
from icehouse.study.tree import ROOT, Comment, Tree


def edited(analysis: Analysis, action: Action, data: Mapping[str, Any], author: int) -> Analysis:
    """The board after an author's edit at the node in view. Raises a `Refusal`."""
    match action:
        case ["promote", str(key)]:
            # While a game is played, its moves stay the main line.
            over_the_game = not analysis.source.is_live
            tree = analysis.tree.promoted(_known(analysis, key), over_the_game=over_the_game)
        case ["delete", str(key)]:
            if _known(analysis, key) in analysis.tree.game:
                raise Forbidden(_("The game’s own moves cannot be deleted."))
            tree = analysis.tree.without(key)
        case ["restore", str(key)]:
            return replace(analysis, tree=analysis.tree.restored(_known(analysis, key)), node=key)
        case _:
            require_playable(analysis)
            tree = _annotated(analysis, action, data, author)
    standing = (key for key in reversed(analysis.path) if key in tree)
    return replace(analysis, tree=tree, node=next(standing))


def require_playable(analysis: Analysis) -> None:
    """Such a node's id changes once its moves are shown, so what was put on it would be lost."""
    if not analysis.is_playable:
        raise Conflict(
            _("Some of this round’s moves are still secret. Step back, or wait for them.")
        )


def _annotated(analysis: Analysis, action: Action, data: Mapping[str, Any], author: int) -> Tree:
    tree, key = analysis.tree, analysis.node
    node = tree.nodes[key]
    match action:
        case ["mark", str(mark)] if key != ROOT:
            if mark:
                notes.check_mark(mark)
            return tree.changed(key, mark=mark)
        case [("draw" | "erase") as verb, str(start), str(end)]:
            notes.check_shape(shape := Shape(start, end), analysis.source.record.start)
            others = tuple(each for each in node.shapes if each[:2] != shape[:2])
            return tree.changed(key, shapes=(*others, shape) if verb == "draw" else others)
        case ["erase"]:
            return tree.changed(key, shapes=())
        case ["comment"]:
            text = _revised(node.comment_by(author), data)
            return tree.changed(key, comments=_with(node.comments, author, text))
        case ["uncomment", int(other)]:
            return tree.changed(key, comments=_with(node.comments, other, ""))
    raise Invalid(_("That is not something you can do here."))


def _revised(stored: str, data: Mapping[str, Any]) -> str:
    """If its author has changed it in another tab meanwhile, both are kept."""
    text = paragraphs(data.get("text", ""), notes.LONGEST_COMMENT)
    if stored == paragraphs(data.get("was", ""), notes.MOST_TEXT):
        return text
    return stored if stored.endswith(text) else f"{stored}\n\n{text}".lstrip()


def _with(comments: tuple[Comment, ...], author: int, text: str) -> tuple[Comment, ...]:
    return tuple(Comment(*each) for each in (dict(comments) | {author: text}).items() if each[1])


def _known(analysis: Analysis, key: str) -> str:
    if key == ROOT or key not in analysis.tree.nodes:
        raise gone()
    return key


def gone() -> Conflict:
    return Conflict(_("That move is no longer on this board."))
