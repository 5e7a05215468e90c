"""A puzzle's page. The address says how far its visitor has come, and a try is a POST."""

from functools import partial
from typing import Any, NamedTuple

from asgiref.sync import sync_to_async
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games import RulesError, Turn
from icehouse.board import read_draft
from icehouse.guards.limits import Limit, VisitorLimit
from icehouse.lib.bot_pool import bot_pool
from icehouse.lib.i18n import words
from icehouse.lib.refusals import Missing
from icehouse.lib.site_address import site_url
from icehouse.lib.text import one_line
from icehouse.people.guests import visitor, visitor_or_guest
from icehouse.people.models import Person
from icehouse.puzzles import mistakes, presenters, runs, streaks
from icehouse.puzzles.collection import puzzles_of
from icehouse.puzzles.mistakes import OwnPuzzle
from icehouse.puzzles.playing_out import play_out
from icehouse.puzzles.puzzle import Puzzle, play
from icehouse.puzzles.solving import Solving, address
from icehouse.study.queries import LONGEST_MOVE, find_game

_THINKING_SECONDS = 0.8
#: The tries that are played out, which sets the engine thinking: the wrong, and the last.
_TRIES = VisitorLimit(
    "tries",
    "30 per minute",
    gettext_noop("You are trying moves too fast."),
    network=Limit(
        "network-tries",
        "600 per minute",
        gettext_noop("Too many moves were tried from your network."),
    ),
)


class _Outcome(NamedTuple):
    """Where a request leaves the puzzle. A try that is wrong leaves it where it was."""

    solving: Solving
    stage: dict[str, Any]
    #: A try to play out, which then gives the stage.
    tried: Turn | None = None
    is_rated: bool = False


def find_puzzle(key: str, puzzle_id: str) -> Puzzle:
    """Raises `Missing`."""
    if found := puzzles_of(find_game(key)).get(puzzle_id):
        return found
    raise Missing(_("There is no puzzle at this address."))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
async def puzzle(request: HttpRequest, key: str, puzzle_id: str) -> HttpResponse:
    found = await sync_to_async(_find)(request, key, puzzle_id)
    if not (solving := await sync_to_async(_progress)(request, found)):
        return redirect(address(found))
    outcome = await sync_to_async(_take)(request, solving)
    replies: list[str] = []
    if (tried := outcome.tried) and not tried.position.outcome:
        question = partial(play_out, tried.position, found.depth)
        replies = await bot_pool.think(question, _THINKING_SECONDS)
    return await sync_to_async(_page)(request, outcome, replies)


def _find(request: HttpRequest, key: str, puzzle_id: str) -> Puzzle:
    if key == mistakes.SHELF:
        return mistakes.find(visitor(request), puzzle_id)
    if not (found := puzzles_of(find_game(key)).get(puzzle_id)):
        raise Missing(_("There is no puzzle at this address."))
    return found


def _progress(request: HttpRequest, puzzle: Puzzle) -> Solving | None:
    """`None` for someone else's address, so that a later step's move is not judged at the first.

    An address with `found`, from before version 0.3, spells the moves out and is nobody's.
    """
    if "found" in request.GET:
        return None
    if "step" not in request.GET:
        return Solving.start(puzzle)
    person = visitor(request)
    return Solving.resume(puzzle, person, request.GET["step"]) if person else None


def _take(request: HttpRequest, solving: Solving) -> _Outcome:
    found = solving.puzzle
    if solving.is_solved:
        return _Outcome(solving, {})
    if "show" in request.POST:
        is_rated = _note(visitor_or_guest(request), found, solved=False)
        return _Outcome(solving, presenters.shown(solving), is_rated=is_rated)
    typed = read_draft(solving.position.menu(found.seat), request.POST).move
    if typed is None:
        return _Outcome(solving, presenters.asked(solving, request.POST))
    try:
        move = solving.position.check(found.seat, one_line(typed, LONGEST_MOVE))
    except RulesError as error:
        return _Outcome(solving, presenters.asked(solving, {}) | {"error": words(error.reason)})
    return _judge(request, solving, move)


def _judge(request: HttpRequest, solving: Solving, move: str) -> _Outcome:
    person = visitor_or_guest(request)
    if move not in solving.solution:
        _TRIES.spend_for(request)
        is_rated = _note(person, solving.puzzle, solved=False)
        return _Outcome(solving, {}, play(solving.position, move), is_rated)
    solving = solving.then(move)
    if not solving.is_solved:
        return _Outcome(solving, presenters.asked(solving, {}))
    _TRIES.spend_for(request)
    is_rated = _note(person, solving.puzzle, solved=True)
    return _Outcome(solving, {}, solving.last_turn, is_rated)


def _note(person: Person, puzzle: Puzzle, *, solved: bool) -> bool:
    """Store a solve or a miss. Returns whether it moved the rating."""
    if isinstance(puzzle, OwnPuzzle):
        mistakes.note_try(puzzle.mistake, solved=solved)
        return False
    if solved:
        streaks.note_solve(person, puzzle)
    return runs.note_try(person, puzzle, solved=solved)


def _page(request: HttpRequest, outcome: _Outcome, replies: list[str]) -> HttpResponse:
    solving, stage, tried, is_rated = outcome
    if solving.is_solved:
        stage = presenters.solved(solving, replies)
    elif tried:
        stage = presenters.refuted(solving, tried, replies)
    status = 422 if "error" in stage else 200
    if isinstance(solving.puzzle, OwnPuzzle):
        context = stage | presenters.own_surroundings(solving.puzzle, visitor(request))
        return render(request, "puzzles/mistake.html", context, status=status)
    context = presenters.surroundings(solving, visitor(request), is_rated) | stage
    context["share_url"] = site_url(request) + address(solving.puzzle)
    return render(request, "puzzles/puzzle.html", context, status=status)
