"""Which board an address names, and what its reader may do there."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _

from games import RulesError
from games.records import Record
from icehouse.lib.refusals import Invalid, Missing
from icehouse.lib.text import one_line
from icehouse.people.guests import visitor
from icehouse.people.models import Person
from icehouse.study import addresses, edits, fair_play
from icehouse.study.analysis import Analysis
from icehouse.study.models import Editor
from icehouse.study.queries import LONGEST_MOVE, find_game, whole_number
from icehouse.study.sources import Source, find_source
from icehouse.study.studies.reading import Reading, editor_of, find_study, is_study_id, read_study
from icehouse.study.trials import Trial


@dataclass(frozen=True)
class Visit:
    trial: Trial
    person: Person | None
    #: For a study: all that the reader may see of it, and who they are if they write in it.
    reading: Reading | None = None
    editor: Editor | None = None
    #: Whether the address leaves it to the presenter which move is seen.
    is_following: bool = False
    #: The ply of a mistake that is being tried again.
    retry: int = 0

    @property
    def analysis(self) -> Analysis:
        return self.trial.analysis

    @property
    def person_id(self) -> int | None:
        return self.person.pk if self.person else None

    @property
    def may_edit(self) -> bool:
        if self.reading:
            return bool(self.editor)
        return fair_play.may_try_moves(self.analysis.source, self.person_id)

    def at(self, analysis: Analysis) -> "Visit":
        """The same reader on a changed board. Their half-sealed turn stays if the node does."""
        secret = self.trial.secret if analysis.node == self.analysis.node else ""
        return replace(self, trial=Trial.read(analysis, secret))


def read_visit(
    request: HttpRequest, source_id: str = "", ply: int | None = None, key: str = ""
) -> Visit:
    """`key` names the game of a fresh board, or of one `from` another. Raises a `Refusal`."""
    query, person = request.GET, visitor(request)
    source_id = source_id or query.get("from", "")
    if "to" in query or "ply" in query:
        ply = whole_number(query, "to" if "to" in query else "ply", 0)
    reading = editor = None
    with refusing():
        if is_study_id(source_id):
            study = find_study(source_id)
            editor = editor_of(study, request.user.pk)
            reading = read_study(study, as_editor=bool(editor))
            analysis = _in_study(reading.analysis, ply, by_the_game="to" in query)
        else:
            analysis = _own(request, _source(source_id, key, query), ply)
        analysis = replace(_at_node(request, analysis), facing=_facing(request, analysis.source))
        trial = Trial.read(analysis, one_line(request.POST.get("sealed", ""), 4 * LONGEST_MOVE))
    is_following = bool(reading) and ply is None and "node" not in query
    return Visit(trial, person, reading, editor, is_following, whole_number(query, "retry", 0))


@contextmanager
def refusing() -> Iterator[None]:
    try:
        yield
    except RulesError as error:
        raise Invalid(error.reason) from error


def _source(source_id: str, key: str, query: Mapping[str, Any]) -> Source:
    if not source_id:
        return Source("", Record(addresses.read_start(find_game(key), query)))
    source = find_source(source_id)
    if key and source.record.start.game != find_game(key):
        raise Missing(_("There is no game at this address."))
    return source


def _own(request: HttpRequest, source: Source, ply: int | None) -> Analysis:
    query = request.GET
    if query.keys() & {"from", "moves", "tree"} or request.method == "POST":
        fair_play.require_may_try(source, request.user.pk)
    if ply is None:
        ply = source.known if "from" in query else len(source.record.turns)
    return addresses.read_own(source, query, ply)


def _in_study(analysis: Analysis, ply: int | None, *, by_the_game: bool) -> Analysis:
    if ply is None:
        return analysis
    played = analysis.source.node_at(ply)
    is_played = by_the_game and played in analysis.tree
    return analysis.at(played if is_played else analysis.tree.line()[: ply + 1][-1])


def _at_node(request: HttpRequest, analysis: Analysis) -> Analysis:
    """A link outlives its move's deletion or takeback, but an edit must not land elsewhere."""
    node = request.GET.get("node") or analysis.node
    if request.method == "POST":
        if node not in analysis.tree.nodes:
            raise edits.gone()
        return analysis.at(node)
    return analysis.at(analysis.tree.nearest(node)) if node in analysis.tree.nodes else analysis


def _facing(request: HttpRequest, source: Source) -> int:
    """An address leaves out an angle of 0, so one who must ask for that has a whole turn."""
    usual = source.facing({}, request.user.pk)
    return source.facing(request.GET, request.user.pk) or (360 if usual else 0)
