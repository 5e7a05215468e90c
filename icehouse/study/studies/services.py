"""Making, editing, sharing and deleting studies."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from icehouse.guards import limits
from icehouse.lib.refusals import Conflict, Forbidden
from icehouse.lib.text import one_line
from icehouse.lib.topics import announce, person_topic, seats_topic
from icehouse.people.guests import require_welcome
from icehouse.people.locks import lock_person
from icehouse.people.models import Person
from icehouse.study import fair_play, notes, tree_text
from icehouse.study.analysis import Analysis
from icehouse.study.models import TITLE_LENGTH, Editor, Study
from icehouse.study.sources import Source, find_source, save_game
from icehouse.study.studies.reading import (
    DELAY,
    editor_of,
    find_study,
    stored_tree,
    study_topic,
)
from icehouse.study.tree import Comment, Tree
from icehouse.tables.models import Status
from icehouse.tables.presenters.labels import person_name

#: That one person owns, and that write in one study.
MOST_STUDIES = 200
MOST_EDITORS = 20

_T = TypeVar("_T")


@transaction.atomic
def create(owner: Person, analysis: Analysis, title: str = "") -> Study:
    """Save a board of one's own. Its comments become the owner's."""
    source, tree = analysis.source, notes.within_limits(analysis.tree.purged())
    require_welcome(owner)
    fair_play.require_may_commentate(source, owner.pk)
    if source.table and source.table.status == Status.OPEN:
        raise Conflict(_("The game has not started yet."))
    # Where chat is restricted, an import's words are kept unseen.
    if notes.takes_words(owner) and (title or any(node.comments for node in tree.nodes.values())):
        notes.require_may_write(owner)
    lock_person(owner)
    if Study.objects.filter(owner=owner, is_hidden=False).count() >= MOST_STUDIES:
        message = _("You can have %(most)d studies. Delete one, under My games, to make another.")
        raise Conflict(message % {"most": MOST_STUDIES})
    if not source.id:
        source = save_game(analysis.at(tree.line()[-1]).record, owner)
    if not source.table:
        tree = notes.within_limits(replace(tree, game=()))
    study = Study.objects.create(
        owner=owner, **{"table_id" if source.table else "saved_game_id": source.id}
    )
    editor = study.editors.create(person=owner)
    study.notes = tree_text.dump(_signed(tree, editor.pk), with_paths=True)
    study.title, study.titler, study.presenter = title, editor.pk, editor.pk
    study.cursor, study.turn = _cursor(analysis), _turn(source)
    study.save()
    announce(person_topic(owner.pk))
    return study


def edit(study_id: str, person: Person, change: Callable[[Study, Analysis, Editor], _T]) -> _T:
    """Have `change` set a study's fields, given its whole tree. Returns what that does.

    A large tree takes a while, so at first no lock is held meanwhile. If another edit comes
    before it, `change` is called again, under the lock.
    """

    def attempt() -> tuple[bool, _T]:
        study = find_study(study_id)
        if not (editor := editor_of(study, person.pk)):
            raise no_editor()
        source, before = find_source(study.source_id), study.content()
        stored = Analysis(source, stored_tree(study, source), study_id=study.id)
        outcome = change(study, stored, editor)
        return _store(study, source, before), outcome

    limits.EDITS.spend(person.pk)
    is_stored, outcome = attempt()
    if is_stored:
        return outcome
    with transaction.atomic():
        _lock(study_id)
        return attempt()[1]


def no_editor() -> Forbidden:
    return Forbidden(_("You cannot edit this study. Ask its owner for the link for writing."))


def keep(study: Study, analysis: Analysis) -> None:
    """Within `edit`: the tree is now this one."""
    study.notes = tree_text.dump(notes.within_limits(analysis.tree), with_paths=True)


def present(study: Study, editor: Editor, analysis: Analysis) -> None:
    """Within `edit`: those who follow are shown this editor's node."""
    study.presenter, study.cursor = editor.pk, _cursor(analysis)


def rename(study_id: str, person: Person, title: str) -> None:
    def change(study: Study, _analysis: Analysis, editor: Editor) -> None:
        study.title, study.titler = one_line(title, TITLE_LENGTH), editor.pk

    notes.require_may_write(person)
    edit(study_id, person, change)
    announce(
        *map(person_topic, Editor.objects.filter(study=study_id).values_list("person", flat=True))
    )


@transaction.atomic
def join(study: Study, person: Person, secret: str) -> None:
    """Become an editor, by the link for writing."""
    study = _lock(study.id)
    require_invite(study, secret)
    require_welcome(person)
    fair_play.require_may_commentate(find_source(study.source_id), person.pk)
    if study.owner.blocks.filter(blocked=person).exists():
        message = _("%(name)s takes no messages from you.")
        raise Forbidden(message % {"name": person_name(study.owner)})
    admit(study, person)


def require_invite(study: Study, secret: str) -> None:
    if not study.invitation.matches(secret):
        if study.invitation.was_replaced(secret):
            raise Forbidden(_("This link for writing has been replaced. Ask for the new one."))
        raise Forbidden(_("This link is damaged. Perhaps only a part of it was copied."))


def admit(study: Study, person: Person) -> None:
    """The study must be locked. Someone who comes back has their own comments again."""
    if study.editors.filter(may_write=True).exclude(person=person).count() >= MOST_EDITORS:
        raise Conflict(_("A study has at most %(most)d editors.") % {"most": MOST_EDITORS})
    if not study.editors.filter(person=person).update(may_write=True):
        study.editors.create(person=person)
    announce(study_topic(study.id), person_topic(person.pk))


@transaction.atomic
def replace_link(study: Study, person: Person, number: int) -> None:
    """Whoever came by link `number` can no longer write. What they wrote stays."""
    _require_owner(study, person)
    own = study.editors.filter(person=person).values_list("pk", flat=True)[0]
    current = Study.objects.filter(pk=study.pk, invite_number=number)
    if current.update(invite_number=number + 1, presenter=own, revision=F("revision") + 1):
        others = study.editors.exclude(person=person)
        if study.is_for_players and study.table:
            others = others.exclude(person__seats__table=study.table)
        announce(study_topic(study.id), *(person_topic(each.person_id) for each in others))
        others.update(may_write=False)


@transaction.atomic
def leave(study: Study, person: Person) -> None:
    """An editor takes a study off their list."""
    if study.owner_id != person.pk:
        study.editors.filter(person=person).update(may_write=False)
        announce(study_topic(study.id), person_topic(person.pk))


@transaction.atomic
def delete(study: Study, person: Person) -> None:
    _require_owner(study, person)
    announce_everywhere(study)
    study.delete()


def announce_everywhere(study: Study) -> None:
    """For its own page, its editors' lists and its table."""
    announce(study_topic(study.id), *(person_topic(each.person_id) for each in study.editors.all()))
    if study.table_id:
        announce(seats_topic(study.table_id))


@transaction.atomic
def _store(study: Study, source: Source, before: dict[str, object]) -> bool:
    """False if the study has changed since it was read."""
    changed = {name: value for name, value in study.content().items() if value != before[name]}
    turn = _turn(source)
    unchanged = Study.objects.filter(pk=study.pk, revision=study.revision)
    stamp = {"turn": turn, "presenter": study.presenter, "changed_at": timezone.now()}
    if not unchanged.update(**changed, **stamp, revision=study.revision + 1):
        return False
    if fair_play.delays_notes(source) and study.turn < turn:
        study.editions.create(**before)
        released = study.editions.filter(turn__lte=turn - DELAY).order_by("-turn")
        study.editions.filter(pk__in=list(released.values_list("pk", flat=True)[1:])).delete()
    announce(study_topic(study.id))
    return True


def _lock(study_id: str) -> Study:
    Study.objects.select_for_update().filter(pk=study_id).values("pk").first()
    return find_study(study_id)


def _require_owner(study: Study, person: Person) -> None:
    if study.owner_id != person.pk:
        raise Forbidden(_("Only the study’s owner can do that."))


def _turn(source: Source) -> int:
    return source.table.turn if source.table else 0


def _cursor(analysis: Analysis) -> str:
    source = analysis.source
    return "" if source.is_live and analysis.node == source.tree.game[-1] else analysis.node


def _signed(tree: Tree, author: int) -> Tree:
    written = {
        key: node._replace(comments=(Comment(author, node.comments[0].text),))
        for key, node in tree.nodes.items()
        if node.comments
    }
    return replace(tree, nodes={**tree.nodes, **written})
