"""A study as someone may see it. Every route to one comes through `read_study`."""

import re
from collections.abc import Container, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from django.utils.translation import gettext as _

from icehouse.lib.refusals import Missing
from icehouse.lib.topics import table_topic
from icehouse.rivals.models import Block
from icehouse.study import fair_play, notes, tree_text
from icehouse.study.analysis import Analysis
from icehouse.study.models import STUDY_ID_LENGTH, Content, Edition, Editor, Study
from icehouse.study.sources import Source, find_source
from icehouse.study.tree import Moves, Tree
from icehouse.tables.presenters.labels import person_name

#: How many turns late the notes on a rated or an event's game reach readers.
DELAY = 2

_STUDY_ID = re.compile(f"[a-z0-9]{{{STUDY_ID_LENGTH}}}")


@dataclass(frozen=True)
class Reading:
    study: Study
    #: At the node that the presenter shows.
    analysis: Analysis
    title: str
    #: Those of its editors who have a name, by id.
    authors: Mapping[int, str]
    presenter: Editor | None = None
    #: Whether it lacks the latest notes, as the game is still being played.
    is_late: bool = False

    @property
    def topics(self) -> list[str]:
        table = self.analysis.source.table
        return [study_topic(self.study.id), *([table_topic(table.id)] if table else [])]


def study_topic(study_id: str) -> str:
    return f"study:{study_id}"


def is_study_id(text: str) -> bool:
    return bool(_STUDY_ID.fullmatch(text))


def find_study(study_id: str) -> Study:
    """Raises `Missing`."""
    study = Study.objects.filter(pk=study_id).first() if is_study_id(study_id) else None
    if study is None:
        raise Missing(_("There is no study at this address. Its owner may have deleted it."))
    if study.is_hidden:
        raise Missing(_("An admin has hidden this study."))
    return study


def editor_of(study: Study, person_id: int | None) -> Editor | None:
    """The person as an editor, if they may edit it now."""
    if person_id is None:
        return None
    editor = study.editors.filter(person=person_id, may_write=True).select_related("person").first()
    if not editor or editor.person.is_blocked:
        return None
    is_welcome = not Block.objects.filter(person=study.owner_id, blocked=person_id).exists()
    is_fair = not study.table_id or fair_play.may_commentate(find_source(study.table_id), person_id)
    return editor if is_welcome and is_fair else None


def read_study(study: Study, *, as_editor: bool = False) -> Reading:
    source = find_source(study.source_id)
    is_late = not as_editor and fair_play.delays_notes(source)
    content = _released(study, source) if is_late else study
    editors = {editor.pk: editor for editor in study.editors.select_related("person")}
    staff = {key for key, editor in editors.items() if editor.person.is_staff}
    tree = notes.shown(stored_tree(content, source), staff)
    analysis = Analysis(source, tree, _cursor(content, source, tree, is_late), study_id=study.id)
    reading = Reading(study, analysis, shown_title(content, source, staff), {})
    if is_late:  # A name can be changed at once, and so could carry advice.
        return replace(reading, is_late=True)
    authors = {key: person_name(each.person) for key, each in editors.items() if each.person.name}
    return replace(reading, authors=authors, presenter=editors.get(study.presenter))


def shown_title(content: Content, source: Source, staff: Container[int]) -> str:
    """`staff` are editors."""
    has_title = content.title and (notes.takes_words() or content.titler in staff)
    return content.title if has_title else default_title(source)


def default_title(source: Source) -> str:
    return source.pairing() or _("%(game)s study") % {"game": source.record.start.game.title}


def stored_tree(content: Content, source: Source) -> Tree:
    """With every comment. A table's moves are laid under it, and a saved game's were copied in."""
    return _loaded(content.notes, source.made if source.table else None)


# An edit is read again by its answer, and by a panel for each language.
@lru_cache(maxsize=8)
def _loaded(text: str, game: tuple[Moves, ...] | None) -> Tree:
    return tree_text.load(text, Tree.empty() if game is None else Tree.of_game(game))


def _released(study: Study, source: Source) -> Content:
    """The study as it was `DELAY` turns ago. In a slow game, two turns late would be in time."""
    assert source.table
    if source.table.is_slow:
        return Edition()
    if study.turn <= (turn := source.table.turn - DELAY):
        return study
    return study.editions.filter(turn__lte=turn).order_by("turn").last() or Edition()


def _cursor(content: Content, source: Source, tree: Tree, is_late: bool) -> str:
    if content.cursor in tree.nodes:
        return tree.nearest(content.cursor)
    if not source.table:
        return tree.line()[-1]
    # The presenter is with the game, and late readers see it as the presenter did.
    behind = DELAY if is_late and not source.table.is_slow else 0
    return source.node_at(max(0, len(source.record.turns) - behind))
