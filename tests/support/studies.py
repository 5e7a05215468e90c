"""Studies for tests, made and written through the real services."""

from dataclasses import replace

from games.records import Shape
from icehouse.study.analysis import Analysis
from icehouse.study.edits import edited
from icehouse.study.sources import find_source
from icehouse.study.studies import services


def study_of(source_id, owner, title=""):
    source = find_source(source_id)
    return services.create(owner, Analysis.along(source, len(source.record.turns)), title)


def invite(study, person):
    services.join(study, person, study.invitation.secret)
    return person


def comment(study, person, text, ply=None, line="", arrow=()):
    """On the game after `ply` turns, or on a `line` from there, which is then presented."""

    def change(study, analysis, editor):
        source = analysis.source
        analysis = analysis.at(source.node_at(len(source.made) if ply is None else ply))
        analysis = analysis.following(line) if line else analysis
        was = analysis.tree.nodes[analysis.node].comment_by(editor.pk)
        analysis = edited(analysis, ["comment"], {"text": text, "was": was}, editor.pk)
        if arrow:
            tree = analysis.tree.changed(analysis.node, shapes=(Shape(*arrow),))
            analysis = replace(analysis, tree=tree)
        services.keep(study, analysis)
        services.present(study, editor, analysis)
        return analysis.node

    return services.edit(study.id, person, change)


def delete_line(study, person, node):
    def change(study, analysis, editor):
        services.keep(study, edited(analysis, ["delete", node], {}, editor.pk))

    services.edit(study.id, person, change)
