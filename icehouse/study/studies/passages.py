"""A study's words, one title or comment at a time, with who wrote each."""

from collections.abc import Iterator
from typing import NamedTuple

from icehouse.people.models import Person
from icehouse.study.models import Editor
from icehouse.study.studies.reading import Reading
from icehouse.study.tree import Tree


class Passage(NamedTuple):
    editor: Editor
    text: str
    #: Where a comment is. A title is nowhere.
    node: str = ""
    ply: int | None = None

    @property
    def author(self) -> Person:
        return self.editor.person


def passages(reading: Reading) -> Iterator[Passage]:
    """All that this reading shows."""
    study, tree = reading.study, reading.analysis.tree
    editors = {editor.pk: editor for editor in study.editors.select_related("person")}
    for content in (study, *study.editions.defer("notes")):
        if content.title == reading.title and content.titler in editors:
            yield Passage(editors[content.titler], content.title)
            break
    for key, ply in plies(tree).items():
        for author, text in tree.nodes[key].comments if key in tree else ():
            if author in editors:
                yield Passage(editors[author], text, key, ply)


def plies(tree: Tree) -> dict[str, int]:
    """Of every node, in the order of play."""
    found = {"": -1}
    for key, node in tree.nodes.items():
        found[key] = found[node.parent] + 1
    return dict(sorted(found.items(), key=lambda pair: pair[1])[1:])
