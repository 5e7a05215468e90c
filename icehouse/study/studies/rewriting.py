"""Changing a study's words other than as its editor: in deleted lines and held editions too."""

from collections.abc import Callable
from dataclasses import replace

from icehouse.study import tree_text
from icehouse.study.models import Content, Study
from icehouse.study.studies.services import announce_everywhere
from icehouse.study.tree import Comment, Tree

#: From a node's id and its comments, the comments that it is to have.
Rewording = Callable[[str, tuple[Comment, ...]], tuple[Comment, ...]]


def locked(study_id: str) -> Study | None:
    """In a transaction. It may be hidden."""
    return Study.objects.select_for_update().filter(pk=study_id).first()


def written(content: Content) -> Tree:
    """Every note as it is stored. Show nobody more of it than what they wrote themselves."""
    return tree_text.load(content.notes, Tree.empty())


def rewrite(study: Study, change: Callable[[Content], None]) -> None:
    """The study must be `locked`. An edit that is under way starts again from what this leaves."""
    study.revision += 1
    for content in (study, *study.editions.all()):
        change(content)
        content.save()
    announce_everywhere(study)


def reword(content: Content, change: Rewording) -> None:
    tree = written(content)
    nodes = {
        key: node._replace(comments=change(key, node.comments)) for key, node in tree.nodes.items()
    }
    if nodes != tree.nodes:
        content.notes = tree_text.dump(replace(tree, nodes=nodes), with_paths=True)
