"""What becomes of a person's studies when they are merged or deleted, one study at a time."""

from functools import partial

from django.db import transaction

from icehouse.lib.topics import announce, person_topic
from icehouse.people.models import Person
from icehouse.study.models import Content, Editor, Study
from icehouse.study.studies.rewriting import locked, reword, rewrite
from icehouse.study.studies.services import announce_everywhere
from icehouse.study.tree import NOBODY, Comment


def person_merged(guest: Person, heir: Person) -> None:
    """Where both were editors they become one, with the rights and the words of both."""
    for study_id in _study_ids(guest):
        with transaction.atomic():
            if study := locked(study_id):
                _pass_to_heir(study, guest, heir)
    announce(person_topic(heir.pk))


def person_deleted(person: Person) -> None:
    for study_id in _study_ids(person):
        with transaction.atomic():
            if study := locked(study_id):
                _take_out(study, person)


def _study_ids(person: Person) -> list[str]:
    """An owner is always an editor."""
    return sorted({*Editor.objects.filter(person=person).values_list("study", flat=True)})


def _pass_to_heir(study: Study, guest: Person, heir: Person) -> None:
    if study.owner_id == guest.pk:
        study.owner = heir
    study.editors.filter(person=guest).update(person=heir)
    kept, *others = both = list(study.editors.filter(person=heir).order_by("pk"))
    kept.may_write = any(editor.may_write for editor in both)
    kept.save()
    gone = {editor.pk for editor in others}
    if study.presenter in gone:
        study.presenter = kept.pk
    for editor in others:
        editor.hidden_comments.update(editor=kept)
        editor.delete()
    rewrite(study, partial(_credit, gone, kept.pk))


def _take_out(study: Study, person: Person) -> None:
    theirs = study.editors.filter(person=person)
    others = study.editors.filter(may_write=True, person__is_active=True).exclude(person=person)
    if study.owner_id == person.pk:
        others = others.exclude(person__in=person.blocks.values("blocked"))
        if not (next_owner := others.order_by("person__is_blocked", "pk").first()):
            announce_everywhere(study)
            study.delete()
            return
        study.owner_id = next_owner.person_id
    gone = {*theirs.values_list("pk", flat=True)}
    if study.presenter in gone:
        study.presenter = study.editors.filter(person=study.owner_id)[0].pk
    rewrite(study, partial(_erase, gone))
    theirs.delete()


def _credit(authors: set[int], to: int, content: Content) -> None:
    def joined(_node: str, comments: tuple[Comment, ...]) -> tuple[Comment, ...]:
        texts: dict[int, list[str]] = {}
        for author, text in comments:
            texts.setdefault(to if author in authors else author, []).append(text)
        return tuple(Comment(author, "\n\n".join(some)) for author, some in texts.items())

    if content.titler in authors:
        content.titler = to
    if authors:
        reword(content, joined)


def _erase(authors: set[int], content: Content) -> None:
    if content.titler in authors:
        content.title, content.titler = "", NOBODY
    reword(content, lambda _node, comments: tuple(c for c in comments if c.author not in authors))
