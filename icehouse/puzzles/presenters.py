"""What a puzzle's page shows at each moment, and the card of the daily puzzle."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import Position, Turn, Who, say
from games.pyramids import opponent
from games.records import Record
from icehouse.lib.i18n import colour_name, words
from icehouse.people.models import Person
from icehouse.puzzles import mistakes, streaks
from icehouse.puzzles.collection import daily
from icehouse.puzzles.goals import Goal
from icehouse.puzzles.mistakes import OwnPuzzle
from icehouse.puzzles.puzzle import GRADES, lead, play
from icehouse.puzzles.runs import Run
from icehouse.puzzles.solving import Solving, address
from icehouse.study import addresses
from icehouse.study.analysis import Analysis
from icehouse.study.presenters.stage import Bar
from icehouse.study.presenters.tries import facing_bars, playback, played_out, posed
from icehouse.study.presenters.turns import summary, told

Context = dict[str, Any]


def daily_card(person: Person | None) -> Context:
    today, streak = streaks.today(), streaks.streak_of(person)
    puzzle = daily(today)
    return {
        "puzzle": puzzle,
        "url": address(puzzle),
        "scene": puzzle.record.position.scene(),
        "goal": _goal(Solving.start(puzzle)),
        "colour": colour_name(puzzle.seat),
        "streak": streak,
        "yesterday_url": streak.at_stake and address(daily(today - streaks.DAY)),
    }


def surroundings(solving: Solving, person: Person | None, is_rated: bool) -> Context:
    """All but the board. `is_rated` says that this very request has moved the rating."""
    puzzle = solving.puzzle
    run, day = Run.of(person, puzzle.game), streaks.day_of(puzzle)
    start = Solving.start(puzzle)
    return {
        "puzzle": puzzle,
        "game": puzzle.game,
        "url": solving.url_for(person),
        "goal": _goal(start),
        "asks_for_a_win": start.goal is Goal.WIN,
        "colour": colour_name(puzzle.seat),
        "step": min(len(solving.found) + 1, puzzle.length),
        "top_grade": GRADES[-1],
        "run": run,
        "change": f"{run.changes[puzzle.id]:+d}".replace("-", "−") if is_rated else "",
        "day": day and ("today" if day == streaks.today() else "yesterday"),
        "streak": day and streaks.streak_of(person),
    }


def own_surroundings(puzzle: OwnPuzzle, person: Person | None) -> Context:
    """The same for a mistake of one's own."""
    source, mistake = puzzle.source, puzzle.mistake
    (played,) = source.record.turns[mistake.ply - 1].moves
    return {
        "puzzle": puzzle,
        "game": puzzle.game,
        "url": address(puzzle),
        "goal": _goal(Solving.start(puzzle)),
        "opponent": source.name(opponent(puzzle.seat)),
        "played": words(puzzle.record.position.in_words(played)),
        "game_url": source.url(mistake.ply - 1, puzzle.record.start.facing(puzzle.seat)),
        "next_url": mistakes.next_address(person, mistake),
    }


def asked(solving: Solving, data: Mapping[str, Any], shown: str = "") -> Context:
    """The board, open for the next move. `data` holds any press made without scripts."""
    seat, last = solving.puzzle.seat, solving.last_turn
    task = say("Find the best move for {who}", who=Who(seat))
    if shown:
        task = solving.position.in_words(shown)
    return playback(solving.turns[-2:] or [last]) | {
        "view": posed(solving.position, seat, task, data, last.events, shown),
        "bars": _bars(solving.position, seat),
        "ply": len(solving.turns),
        "reply": solving.found and summary([last], colour_name),
        "next_goal": solving.found and _goal(solving),
    }


def shown(solving: Solving) -> Context:
    answer = next(iter(solving.solution))
    return asked(solving, {}, answer) | {"answer": answer}


def solved(solving: Solving, replies: Sequence[str]) -> Context:
    """`replies` is the best play that follows, if it is known."""
    opening, seat = solving.puzzle.record, solving.puzzle.seat
    gain = lead(solving.position, seat) - lead(opening.position, seat)
    if solving.position.outcome:
        feedback = _("That wins the game.")
    elif gain <= 0:
        feedback = _("No move does better.")
    else:
        feedback = ngettext("You gain %(count)d pip.", "You gain %(count)d pips.", gain)
        feedback %= {"count": gain}
        end = _played_on(solving.last_turn, replies)[-1].position
        if (more := lead(end, seat) - lead(solving.position, seat)) > 0:
            later = ngettext("%(count)d more pip follows.", "%(count)d more pips follow.", more)
            feedback += " " + later % {"count": more}
    return _ending(solving.turns[-1:], seat, _("Well done!")) | {
        "ply": len(solving.turns),
        "solved": True,
        "feedback": feedback,
        "analysis_url": _analysis_url(solving),
    }


def _analysis_url(solving: Solving) -> str:
    """One's own mistake opens in its game, which may be too long to spell out in a link."""
    puzzle, opening = solving.puzzle, solving.puzzle.record
    if isinstance(puzzle, OwnPuzzle):
        board = Analysis.along(puzzle.source, len(opening.turns))
        return addresses.address(board.then([turn.moves for turn in solving.turns], 0))
    whole = Record(opening.start, opening.turns + solving.turns)
    return addresses.line_address(whole, len(opening.turns))


def refuted(solving: Solving, tried: Turn, replies: Sequence[str]) -> Context:
    """A wrong try, and the best play that follows it unless it ended the game."""
    seat, turns = solving.puzzle.seat, _played_on(tried, replies)
    return _ending(turns, seat, summary(turns, colour_name)) | {
        "ply": len(solving.turns) + len(turns),
        "feedback": f"{_upshot(solving, turns)} {_missed(solving, turns[-1].position)}",
        "refutation": [told(turn.events, colour_name) for turn in turns],
    }


def _played_on(first: Turn, moves: Sequence[str]) -> list[Turn]:
    turns = [first]
    for move in moves:
        turns.append(play(turns[-1].position, move))
    return turns


def _goal(solving: Solving) -> str:
    count = solving.moves_left
    match solving.goal:
        case Goal.WIN:
            goal = ngettext("Win in %(count)d move.", "Win in %(count)d moves.", count)
        case Goal.WIDEST_WIN:
            goal = ngettext(
                "Win by as many pips as you can, in %(count)d move.",
                "Win by as many pips as you can, in %(count)d moves.",
                count,
            )
        case Goal.GAIN:
            return _("Net the most pips after the replies, without giving the game away.")
    return goal % {"count": count}


def _upshot(solving: Solving, turns: Sequence[Turn]) -> str:
    seat, end = solving.puzzle.seat, turns[-1].position
    if end.outcome:
        is_at_once = len(turns) == 1
        if seat in end.outcome.winners:
            return _("That wins the game.") if is_at_once else _("Played out, that wins the game.")
        if end.outcome.winners:
            return (
                _("That loses the game.") if is_at_once else _("Played out, that loses the game.")
            )
        return _("That draws the game.") if is_at_once else _("Played out, that draws the game.")
    gain = lead(end, seat) - lead(solving.position, seat)
    count = abs(gain)
    if gain > 0:
        upshot = ngettext(
            "Played out, that nets %(count)d pip.", "Played out, that nets %(count)d pips.", count
        )
    elif gain < 0:
        upshot = ngettext(
            "Played out, that costs %(count)d pip.", "Played out, that costs %(count)d pips.", count
        )
    else:
        return _("Played out, that nets nothing.")
    return upshot % {"count": count}


def _missed(solving: Solving, end: Position) -> str:
    if solving.goal is Goal.WIN:
        return ngettext(
            "You had a win in %(count)d move.",
            "You had a win in %(count)d moves.",
            solving.moves_left,
        ) % {"count": solving.moves_left}
    # The margin is proved of the first move alone, and a try that loses may have taken more pips.
    if solving.found or (end.outcome and solving.puzzle.seat not in end.outcome.winners):
        return _("You had a better move.")
    return ngettext(
        "You had a move at least %(count)d pip better.",
        "You had a move at least %(count)d pips better.",
        solving.puzzle.margin,
    ) % {"count": solving.puzzle.margin}


def _ending(turns: Sequence[Turn], seat: int, status: str) -> Context:
    position = turns[-1].position
    stage = played_out(turns, seat, status, position.facing(seat))
    return stage | {"bars": _bars(position, seat, is_asked=False)}


def _bars(position: Position, seat: int, is_asked: bool = True) -> list[Bar]:
    return facing_bars(
        position, seat, lambda each: _("You") if each == seat else colour_name(each), is_asked
    )
