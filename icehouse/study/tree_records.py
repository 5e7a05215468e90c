"""Between a board's tree and a record's."""

from collections.abc import Container, Sequence

from games import records
from games.records import Shape, Step
from icehouse.lib.text import paragraphs
from icehouse.study.tree import ROOT, Comment, Node, Tree, node_id


def to_record(tree: Tree, hidden: Container[str] = ()) -> records.Tree:
    """It stops before any node that is `hidden`."""

    def line(key: str | None, others: Sequence[str] = ()) -> tuple[Step, ...]:
        steps = []
        while key and key not in hidden:
            node = tree.nodes[key]
            variations = tuple(map(line, others))
            steps.append(Step(node.moves, _text(node), node.mark, node.shapes, variations))
            key, others = tree.branches(key)
        if others and not steps:
            return line(others[0], others[1:])
        if others:
            # A record's variation replaces a move, so what follows the last one must repeat it.
            onward = ((Step(steps[-1].moves), *line(each)) for each in others)
            steps[-1] = steps[-1]._replace(variations=(*steps[-1].variations, *onward))
        return tuple(steps)

    root = tree.nodes[ROOT]
    return records.Tree(line(*tree.branches(ROOT)), _text(root), root.shapes)


def from_record(written: records.Tree, author: int) -> Tree:
    """Lines that begin alike are joined."""
    nodes = {ROOT: Node("", ())}
    siblings: dict[str, int] = {}

    def note(key: str, comment: str, shapes: tuple[Shape, ...], mark: str = "") -> None:
        node = nodes[key]
        joined = f"{node.comment_by(author)}\n\n{comment}"
        text = paragraphs(joined, 2 * len(joined))
        nodes[key] = node._replace(
            mark=node.mark or mark,
            shapes=tuple(dict.fromkeys(node.shapes + shapes)),
            comments=(Comment(author, text),) if text else (),
        )

    def add(parent: str, line: Sequence[Step]) -> None:
        for step in line:
            if (key := node_id(parent, step.moves)) not in nodes:
                siblings[parent] = siblings.get(parent, 0) + 1
                nodes[key] = Node(parent, step.moves, siblings[parent])
            if step.comment or step.shapes or step.mark:
                note(key, step.comment, step.shapes, step.mark)
            later.extend((parent, variation) for variation in step.variations)
            parent = key

    note(ROOT, written.comment, written.shapes)
    later: list[tuple[str, Sequence[Step]]] = [(ROOT, written.line)]
    for parent, line in later:
        add(parent, line)
    return Tree(nodes)


def _text(node: Node) -> str:
    return "\n\n".join(comment.text for comment in node.comments)
