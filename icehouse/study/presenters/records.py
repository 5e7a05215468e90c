"""A board as a game record."""

from games import records
from icehouse.study.analysis import Analysis
from icehouse.study.sources import Source, saved_text
from icehouse.study.tree_records import to_record
from icehouse.tables.presenters.record import table_record
from icehouse.tables.selectors import read_turns

#: Holds a study's title.
TITLE_TAG = "Study"


def record_text(analysis: Analysis, site: str, title: str = "") -> str:
    source, tree = analysis.source, analysis.tree
    if source.id and tree is source.tree:
        return _bare(source, site)
    tags = dict(next(records.contents(_bare(source, site))).tags) if source.id else {}
    if tree.line()[-1] != source.node_at(len(source.made)):
        tags.pop("Ending", None)
    if title:
        tags[TITLE_TAG] = title
    return records.write_tree(source.record.start, to_record(tree, source.hidden), tags)


def _bare(source: Source, site: str) -> str:
    if table := source.table:
        return table_record(table, read_turns(table), site)
    return saved_text(source.id)
