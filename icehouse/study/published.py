"""A table, an import or a study as one line of play that anybody may see, for showing elsewhere."""

from dataclasses import replace
from typing import NamedTuple

from icehouse.lib.topics import table_topic
from icehouse.study.sources import Source, find_source
from icehouse.study.studies.reading import default_title, find_study, is_study_id, read_study
from icehouse.study.tree import Node


class Published(NamedTuple):
    #: For a study it has the study's id, and the main line as its record.
    source: Source
    title: str
    #: By ply, for their marks, shapes and comments.
    nodes: list[Node]
    topics: list[str]


def find_published(source_id: str) -> Published:
    """Raises `Missing`."""
    if not is_study_id(source_id):
        source = find_source(source_id)
        topics = [table_topic(source.id)] if source.table else []
        return Published(source, default_title(source), [*source.tree.nodes.values()], topics)
    reading = read_study(find_study(source_id))
    analysis = reading.analysis
    line = analysis.tree.line()
    source = replace(analysis.source, id=source_id, record=analysis.at(line[-1]).record)
    return Published(
        source, reading.title, [analysis.tree.nodes[key] for key in line], reading.topics
    )
