"""Hangs a game's comments, marks and parentheses on its turns, and referees the other lines."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property

from games.grid import Grid
from games.match import Match
from games.phrases import Phrase, say, say_count
from games.records._comments import read_comment
from games.records._moves import BadMove, Played, play_through
from games.records._record import Record
from games.records._scanner import Aside, Comment, Mark, Note, Passage, Remark
from games.records._sheets import MAX_MOVES, quotable
from games.records._tags import storable
from games.records._tree import MAX_DEPTH, Shape, Step, Tree

#: So many parentheses are warned of one by one.
_MAX_WARNINGS = 5

_TOO_DEEP = say("Lines may lie {limit} deep at most", limit=MAX_DEPTH)
_TOO_LONG = say("A game and its variations may have {limit} moves in all", limit=MAX_MOVES)
_NOTHING_TO_REPLACE = say("No whole turn stands before it")
_NO_MOVE = say("It holds no move")
_HALF_A_TURN = say("Its last turn lacks some players’ moves")


def annotate(played: Played, passage: Passage) -> Record:
    """The record of a passage's moves, with its notes."""
    record = played.record
    if not passage.notes:
        return record
    annotator = _Annotator(record, MAX_MOVES - len(passage.tokens))
    before, line = annotator.line(played, passage)
    tree = Tree(line, before.comment, before.shapes)
    return replace(record, tree=tree, warnings=tuple(annotator.warnings()))


class _Annotator:
    """Each line's own moves are tried before its notes are read, so nothing is read twice."""

    def __init__(self, record: Record, moves_left: int) -> None:
        self._start, self._moves_left = record.start, moves_left
        self._refused: list[tuple[Aside, Phrase]] = []

    def line(
        self, played: Played, passage: Passage, is_main: bool = True
    ) -> tuple[Step, tuple[Step, ...]]:
        """The notes before the first turn, as a step without moves, and then the turns."""
        made = [(), *played.record.made]
        notes: list[list[Note]] = [[] for _ in made]
        unfinished: list[Note] = []
        for place, some in passage.notes.items():
            # A variation has no place for notes before its first turn.
            ply = played.plies[min(place, len(played.plies) - 1)] or int(not is_main)
            if ply == len(made):
                unfinished += some
            elif place == 0:
                notes[ply] += (self._in_words(note) for note in some)
            else:
                notes[ply] += some
        notes[-1] += map(self._in_words, unfinished)
        first, *steps = map(self._step, made, notes, [None, *played.matches])
        return first, tuple(steps)

    def warnings(self) -> Iterator[Phrase]:
        self._refused.sort(key=lambda refused: refused[0].start)
        for aside, reason in self._refused[:_MAX_WARNINGS]:
            yield say(
                "Line {line}: “{text}” is kept as a comment, not as a variation. {reason}",
                line=aside.line,
                text=quotable(" ".join(aside.text.split())),
                reason=reason,
            )
        if more := len(self._refused[_MAX_WARNINGS:]):
            yield say_count(
                "{count} more parenthesis is kept as a comment",
                "{count} more parentheses are kept as comments",
                more,
            )

    def _step(self, moves: tuple[str, ...], notes: Iterable[Note], before: Match | None) -> Step:
        texts: list[str] = []
        shapes: list[Shape] = []
        mark, variations = "", []
        for note in notes:
            if isinstance(note, Comment):
                text, drawn = read_comment(note.inside, self._squares)
                texts.append(text)
                shapes += drawn
            elif isinstance(note, Mark) and mark in ("", note.sign):
                mark = note.sign
            elif isinstance(note, Aside) and before and (line := self._variation(note, before)):
                variations.append(line)
            else:
                texts.append(storable(note.text))
        return Step(moves, " ".join(filter(None, texts)), mark, tuple(shapes), tuple(variations))

    def _variation(self, aside: Aside, before: Match) -> tuple[Step, ...]:
        """No steps, and a warning, unless the parenthesis holds a legal line."""
        passage = aside.passage
        if passage is None:
            reason = _TOO_DEEP
        elif len(passage.tokens) > self._moves_left:
            reason = _TOO_LONG
        else:
            self._moves_left -= len(passage.tokens)
            try:
                played = play_through(before, passage.tokens)
            except BadMove as error:
                text = quotable(error.text)
                reason = say("At “{text}”: {reason}", text=text, reason=error.reason)
            else:
                if played.record.turns and not played.record.match.pending:
                    return self.line(played, passage, is_main=False)[1]
                reason = _HALF_A_TURN if passage.tokens else _NO_MOVE
        self._refused.append((aside, reason))
        return ()

    def _in_words(self, note: Note) -> Note:
        """A note that follows no whole turn can only be a comment."""
        if isinstance(note, Aside):
            self._refused.append((note, _NOTHING_TO_REPLACE))
        return note if isinstance(note, Comment) else Remark(note.text)

    @cached_property
    def _squares(self) -> dict[str, int]:
        return Grid(self._start.scene().size).squares
