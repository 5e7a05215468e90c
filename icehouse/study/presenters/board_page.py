"""All that the board's page shows."""

from dataclasses import replace
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from games import Phrase, say
from games.recaps import last_recap
from icehouse.board import BoardView, Draft, order_sketches
from icehouse.study import addresses, fair_play, notes
from icehouse.study.addresses import address
from icehouse.study.analysis import Analysis
from icehouse.study.presenters import findings, frames
from icehouse.study.presenters.outline import MARK_NAMES, outline
from icehouse.study.presenters.planning import plans_context
from icehouse.study.presenters.results import result
from icehouse.study.presenters.stage import Bar, asking, bars, first_prompt, launch, next_facing
from icehouse.study.presenters.studies import study_context
from icehouse.study.presenters.turns import summary
from icehouse.study.sources import position_at
from icehouse.study.tree import NOBODY, ROOT
from icehouse.study.visits import Visit
from icehouse.tables.forms import TableForm

Context = dict[str, Any]


class Passing(NamedTuple):
    """What a press has left on the page, and no address holds."""

    draft: Draft = Draft()
    #: A move that the computer suggests, to be drawn on the board.
    shown: str = ""
    #: Said in place of the prompt. No move is then on offer.
    status: str = ""
    #: For the template.
    more: Context = {}


def board_page(visit: Visit, passing: Passing, site: str, *, is_whole: bool) -> Context:
    """Unless it `is_whole`, it lacks the parts that are the same at every node."""
    analysis, trial = visit.analysis, visit.trial
    source, start = analysis.source, analysis.source.record.start
    reviewed = findings.find_review(
        source, may_read=fair_play.may_read_review(source, visit.person_id)
    )
    view = _view(visit, passing)
    context = {
        "visit": visit,
        "analysis": analysis,
        "source": source,
        "game": start.game,
        "view": view,
        "bars": _bars(visit, is_asked=bool(view.menu)),
        "frame": frames.frame(analysis.node, trial.match.position, trial.played, trial.names),
        "url": address(analysis, **{"retry": visit.retry} if visit.retry else {}),
        "save_url": addresses.saving_address(analysis),
        "record_url": address(analysis, **{"as": "record"}),
        "share_url": site + _link(analysis),
        "steps": _steps(analysis),
        "turn_by": next_facing(start, 0),
        "result": result(source) if source.node_at(len(source.made)) in analysis.tree else "",
        "mistake": reviewed.mistake_at(analysis),
        "may_ask": bool(view.menu) and fair_play.may_ask_computer(analysis, visit.person_id),
        "may_save": not visit.reading and fair_play.may_commentate(source, visit.person_id),
        "launch": not source.is_live and launch(analysis.record, _own_side(visit)),
        "plans": plans_context(visit),
        "is_whole": is_whole,
        **_tools(visit),
        **(study_context(visit, site) if visit.reading else {}),
    }
    if is_whole:
        authors = visit.reading.authors if visit.reading else {}
        listed = outline(analysis, authors, reviewed.verdicts)
        context |= {
            "outline": listed,
            "listed": listed.marking(analysis.node),
            "settings": TableForm(
                start.game, initial={"seats": str(start.seats), **dict(start.options)}
            ),
            **findings.review_context(reviewed, analysis, source.seat_of(visit.person_id)),
        }
    return context | passing.more


def own_copy(analysis: Analysis) -> str:
    """The address of a board of one's own, with the line that leads to a study's node."""
    source = analysis.source
    shared = analysis.shared
    own = Analysis.along(source, min(shared, source.known), analysis.facing)
    moves = [analysis.tree.nodes[key].moves for key in analysis.path[shared + 1 :]]
    longer = own.then(moves)
    return address(longer if addresses.fits_a_link(longer) else own)


def _link(analysis: Analysis) -> str:
    """For sharing. A move of a study's main line has the address that gives its picture."""
    if analysis.study_id and not analysis.tree.variation_at(analysis.node):
        return replace(analysis.source, id=analysis.study_id).url(analysis.ply, analysis.facing)
    return address(analysis)


def _view(visit: Visit, passing: Passing) -> BoardView:
    analysis, trial, match = visit.analysis, visit.trial, visit.trial.match
    view = BoardView(
        match.position.scene(),
        analysis.facing,
        last_recap(trial.played).events,
        status=passing.status or summary(trial.played, trial.names),
        shapes=analysis.tree.nodes[analysis.node].shapes,
    )
    if passing.status or not (visit.may_edit and analysis.is_playable and match.waiting):
        return view
    seat = match.waiting[0]
    menu = match.position.menu(seat)
    prompt = say("The board shows the computer’s choice") if passing.shown else first_prompt(menu)
    prompt = say(
        "{who}: {prompt}",
        who=analysis.source.name(seat),
        prompt=findings.TASK if visit.retry else prompt,
    )
    is_replayed = analysis.ply and analysis.node in analysis.source.plies
    if is_replayed and not (visit.retry or passing.shown or trial.secret):
        prompt = Phrase("{story}", (("story", view.status),))
    return replace(
        view,
        seat=seat,
        menu=asking(menu, prompt),
        sealing=match.position.is_simultaneous,
        draft=passing.draft,
        order=order_sketches(menu, passing.shown),
    )


def _bars(visit: Visit, *, is_asked: bool) -> list[Bar]:
    """The reader's side first, or the mover's where the other bars are too small to pick from."""
    analysis, match = visit.analysis, visit.trial.match
    start, sealed = analysis.source.record.start, [seat for seat, _move in match.pending]
    awaited = match.waiting[:1] if is_asked else match.position.awaited
    seats = bars(match.position, awaited, analysis.source.name, sealed)
    if len(seats) > 2 and is_asked:
        return sorted(seats, key=lambda bar: not bar.awaited)
    own = analysis.source.seat_of(visit.person_id) or 1
    facing = [bar.seat for bar in seats if start.facing(bar.seat) == analysis.facing % 360]
    near = own if own in facing else next(iter(facing), own % len(seats) + 1)
    return sorted(seats, key=lambda bar: bar.seat != near)


def _steps(analysis: Analysis) -> Context:
    line, ply = analysis.tree.line(analysis.node), analysis.ply
    nodes = {
        "first": ROOT,
        "previous": line[max(ply - 1, 0)],
        "next": line[min(ply + 1, len(line) - 1)],
        "last": line[-1],
    }
    path, _mark, query = address(analysis).partition("?")
    facing = next_facing(analysis.position, analysis.facing) or 360
    return {
        "ply": ply,
        "last": len(line) - 1,
        "nodes": nodes,
        "urls": {name: address(analysis.at(node)) for name, node in nodes.items()},
        "turn_url": address(replace(analysis, facing=facing)),
        # Without scripts, a row of the list is a button that adds its node to these.
        "path": path,
        "fields": [pair for pair in parse_qsl(query) if pair[0] != "node"],
    }


def _tools(visit: Visit) -> Context:
    """What can be done to the node in view."""
    analysis = visit.analysis
    tree, key = analysis.tree, analysis.node
    if not (visit.may_edit and analysis.is_playable):
        return {}
    node, variation = tree.nodes[key], tree.variation_at(key)
    if (
        variation
        and analysis.source.is_live
        and (parent := tree.nodes[variation].parent) in tree.game
    ):
        variation = None if tree.branches(parent)[1][0] == variation else variation
    author = visit.editor.pk if visit.editor else NOBODY
    is_owner = visit.reading and visit.reading.study.owner_id == visit.person_id
    return {
        "node": node,
        "promotable": variation,
        "may_delete": key != ROOT and key not in tree.game,
        "restorable": tree.last_deleted(key),
        "marks": MARK_NAMES if key != ROOT else {},
        "takes_words": notes.takes_words(visit.person if visit.reading else None),
        "comment": node.comment_by(author),
        "others_comments": [each for each in node.comments if is_owner and each.author != author],
    }


def _own_side(visit: Visit) -> int | None:
    """The seat that the reader had in the game, or else the one for which they left its moves."""
    analysis, source = visit.analysis, visit.analysis.source
    if seat := source.seat_of(visit.person_id):
        return seat
    if not source.record.turns or analysis.node in source.plies:
        return None
    return position_at(source.record, analysis.shared).awaited[0]
