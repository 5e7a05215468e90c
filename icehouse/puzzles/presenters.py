"""What a puzzle's page shows at each moment, and the card of the daily puzzle."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import Position, Turn, Who, say
from games.records import Record
from icehouse.lib.i18n import colour_name, words
from icehouse.people.models import Person
from icehouse.puzzles import streaks
from icehouse.puzzles.collection import daily
from icehouse.puzzles.puzzle import GRADES, lead, play
from icehouse.puzzles.runs import Run
from icehouse.puzzles.solving import Solving, address
from icehouse.study.lines import Line
from icehouse.study.presenters.stage import Bar
from icehouse.study.presenters.tries import facing_bars, playback, played_out, posed
from icehouse.study.presenters.turns import summary

Context = dict[str, Any]


def daily_card(person: Person | None) -> Context:
    today, streak = streaks.today(), streaks.streak_of(person)
    puzzle = daily(today)
    return {
        "puzzle": puzzle,
        "url": address(puzzle),
        "scene": puzzle.record.position.scene(),
        "colour": colour_name(puzzle.seat),
        "streak": streak,
        "yesterday_url": streak.at_stake and address(daily(today - streaks.DAY)),
    }


def surroundings(solving: Solving, person: Person | None, is_rated: bool) -> Context:
    """All but the board. `is_rated` says that this very request has moved the rating."""
    puzzle = solving.puzzle
    run, day = Run.of(person, puzzle.game), streaks.day_of(puzzle)
    return {
        "puzzle": puzzle,
        "game": puzzle.game,
        "url": solving.url,
        "colour": colour_name(puzzle.seat),
        "step": min(len(solving.found) + 1, puzzle.length),
        "top_grade": GRADES[-1],
        "run": run,
        "change": f"{run.changes[puzzle.id]:+d}".replace("-", "−") if is_rated else "",
        "day": day and ("today" if day == streaks.today() else "yesterday"),
        "streak": day and streaks.streak_of(person),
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
    }


def shown(solving: Solving) -> Context:
    answer = next(iter(solving.solution))
    return asked(solving, {}, answer) | {"answer": answer}


def solved(solving: Solving) -> Context:
    opening, seat = solving.puzzle.record, solving.puzzle.seat
    if outcome := solving.position.outcome:
        feedback = f"{words(outcome.phrase)}."
    else:
        gain = lead(solving.position, seat) - lead(opening.position, seat)
        feedback = ngettext("You gain %(count)d pip.", "You gain %(count)d pips.", gain)
        feedback %= {"count": gain}
    whole = Record(opening.start, opening.turns + solving.turns)
    return _ending(solving.turns[-1:], seat, _("Well done!")) | {
        "ply": len(solving.turns),
        "solved": True,
        "feedback": feedback,
        "analysis_url": Line(whole, len(opening.turns)).url(),
    }


def refuted(solving: Solving, tried: Turn, reply: str | None) -> Context:
    """A wrong try, and the opponent's best `reply` to it unless it ended the game."""
    seat = solving.puzzle.seat
    turns = [tried, play(tried.position, reply)] if reply else [tried]
    return _ending(turns, seat, summary(turns, colour_name)) | {
        "ply": len(solving.turns) + len(turns),
        "feedback": f"{_harm(tried.position, turns[-1].position, seat)} {_missed(solving)}",
    }


def _harm(tried: Position, answered: Position, seat: int) -> str:
    if answered.outcome:
        return f"{words(answered.outcome.phrase)}."
    if (loss := lead(tried, seat) - lead(answered, seat)) <= 0:
        return _("The board shows the reply.")
    harm = ngettext("The reply takes %(count)d pip.", "The reply takes %(count)d pips.", loss)
    return harm % {"count": loss}


def _missed(solving: Solving) -> str:
    """The margin is proved of the first move alone."""
    if solving.found:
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
