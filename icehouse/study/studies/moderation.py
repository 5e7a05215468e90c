"""An admin's acts on a study. Each needs a reason, and says whether it changed anything."""

from django.db import transaction
from django.utils.translation import gettext as _

from icehouse.cases.sanctions import note
from icehouse.lib.refusals import Missing
from icehouse.notices import memos
from icehouse.notices.models import Tidings
from icehouse.people.models import Person
from icehouse.study import edits
from icehouse.study.models import Content, HiddenComment, Study
from icehouse.study.sources import find_source
from icehouse.study.studies.reading import stored_tree
from icehouse.study.studies.rewriting import locked, reword, rewrite, written
from icehouse.study.studies.services import announce_everywhere
from icehouse.study.tree import Comment
from icehouse.study.tree_text import dump
from icehouse.tables.services.moderation import checked_reason


@transaction.atomic
def hide(study_id: str, admin: Person, reason: str, *, hidden: bool) -> bool:
    reason, study = checked_reason(reason), _lock(study_id)
    if study.is_hidden == hidden:
        return False
    study.is_hidden, study.revision = hidden, study.revision + 1
    study.save(update_fields=["is_hidden", "revision"])
    announce_everywhere(study)
    _log(admin, "hide-study" if hidden else "show-study", study, study.owner, reason)
    return True


@transaction.atomic
def hide_comment(study_id: str, admin: Person, reason: str, *, editor_id: int, node: str) -> bool:
    """It is taken out of the tree, so that no route can show it, and is kept aside."""
    reason, study = checked_reason(reason), _lock(study_id)
    editor, found = study.editors.filter(pk=editor_id).first(), written(study).nodes.get(node)
    if not (editor and found and (text := found.comment_by(editor_id))):
        return False

    def without(key: str, comments: tuple[Comment, ...]) -> tuple[Comment, ...]:
        return tuple(each for each in comments if (key, each.author) != (node, editor_id))

    def change(content: Content) -> None:
        reword(content, without)

    editor.hidden_comments.create(node=node, text=text)
    rewrite(study, change)
    _log(admin, "hide-comment", study, editor.person, reason)
    return True


@transaction.atomic
def show_comment(study_id: str, admin: Person, reason: str, *, comment_id: int) -> bool:
    """Whatever its author has written on that move since comes after it."""
    reason, study = checked_reason(reason), _lock(study_id)
    if not (hidden := HiddenComment.objects.filter(pk=comment_id, editor__study=study).first()):
        return False
    tree = stored_tree(study, find_source(study.source_id))
    if hidden.node not in tree.nodes:
        raise edits.gone()
    node, author = tree.nodes[hidden.node], hidden.editor_id
    texts = dict(node.comments) | {author: f"{hidden.text}\n\n{node.comment_by(author)}".rstrip()}
    comments = tuple(Comment(*each) for each in texts.items())
    study.notes = dump(tree.changed(hidden.node, comments=comments), with_paths=True)
    study.revision += 1
    study.save(update_fields=["notes", "revision"])
    announce_everywhere(study)
    _log(admin, "show-comment", study, hidden.editor.person, reason)
    hidden.delete()
    return True


def _lock(study_id: str) -> Study:
    if study := locked(study_id):
        return study
    raise Missing(_("There is no study at this address. Its owner may have deleted it."))


def _log(admin: Person, act: str, study: Study, subject: Person, reason: str) -> None:
    """Neither holds the title, which may be another's words, or be held back."""
    note(admin, act, subject, reason, study=study.id)
    path = "" if study.is_hidden else study.get_absolute_url()
    day = study.created_at.date().isoformat()
    memos.tell(subject.pk, Tidings.STUDY, act=act, on=day, path=path, reason=reason)
