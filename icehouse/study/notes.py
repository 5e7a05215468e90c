"""What may be written and drawn on a tree, how much of it, and whose words are shown."""

from collections.abc import Container
from dataclasses import replace

from django.utils.translation import gettext as _

from games import Position
from games.records import MARKS, MAX_DEPTH, Shape
from icehouse.lib.refusals import Conflict, Forbidden, Invalid
from icehouse.lib.text import paragraphs
from icehouse.people.chat import mode_in_force
from icehouse.people.guests import require_welcome
from icehouse.people.models import ChatMode, Penalty, Person
from icehouse.people.sanctions import require_unhindered
from icehouse.study.tree import Tree

#: Besides those of a table's game.
MOST_MOVES = 3000
MOST_SHAPES = 20
#: In characters: of one comment as it is typed, and of them all.
LONGEST_COMMENT = 2000
MOST_TEXT = 200_000
COLOURS = ("G", "R", "B", "Y")


def takes_words(person: Person | None = None) -> bool:
    """Where chat is restricted, only staff write titles and comments."""
    return mode_in_force() == ChatMode.ON or bool(person and person.is_staff)


def require_may_write(person: Person | None) -> None:
    """Raises `Forbidden`."""
    if not takes_words(person):
        raise Forbidden(_("On this site, only staff write titles and comments."))
    if person:
        require_welcome(person)
        require_unhindered(person, Penalty.SILENCE)


def shown(tree: Tree, staff: Container[int]) -> Tree:
    """With only the comments that could be written now. `staff` are authors."""
    if takes_words():
        return tree
    nodes = {
        key: node._replace(comments=tuple(each for each in node.comments if each.author in staff))
        for key, node in tree.nodes.items()
        if node.comments
    }
    return replace(tree, nodes={**tree.nodes, **nodes})


def within_limits(tree: Tree) -> Tree:
    """The tree, less its deleted lines if it needs their room. Raises `Conflict`."""
    if _excess(tree) and (reason := _excess(tree := tree.purged())):
        raise Conflict(reason)
    return tree


def check(tree: Tree, start: Position, author: int) -> None:
    """Refuse a tree that no edits by this author could have made."""
    within_limits(tree)
    for node in tree.nodes.values():
        if node.mark:
            check_mark(node.mark)
        for shape in node.shapes:
            check_shape(shape, start)
        tidy = [(author, paragraphs(text, MOST_TEXT)) for _author, text in node.comments[:1]]
        if list(node.comments) != tidy:
            raise _unknown()


def check_mark(mark: str) -> None:
    if mark not in MARKS:
        raise _unknown()


def check_shape(shape: Shape, start: Position) -> None:
    squares = {square for tile in start.scene().tiles for square in tile.squares}
    if not ({shape.start, shape.end} <= squares and shape.colour in COLOURS):
        raise _unknown()


def _excess(tree: Tree) -> str:
    nodes = tree.nodes.values()
    if len(nodes) - (len(tree.game) or 1) > MOST_MOVES:
        return _("A study holds at most %(most)d moves.") % {"most": MOST_MOVES}
    if sum(len(text) for node in nodes for _author, text in node.comments) > MOST_TEXT:
        return _("A study’s comments hold at most %(most)d characters.") % {"most": MOST_TEXT}
    if any(len(node.shapes) > MOST_SHAPES for node in nodes):
        return _("A move has at most %(most)d arrows and circles.") % {"most": MOST_SHAPES}
    if tree.depth() > MAX_DEPTH:
        return _("Variations lie at most %(most)d deep within one another.") % {"most": MAX_DEPTH}
    return ""


def _unknown() -> Invalid:
    return Invalid(_("That is not something you can do here."))
