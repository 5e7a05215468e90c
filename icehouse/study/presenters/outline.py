"""The move list of a tree.

A study's is sent as the lines that changed. So each row, comment and bracket has a line to itself,
which depends on neither the reader nor where the row stands.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from html import escape
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext_noop
from django.utils.translation import gettext as _

from games import Position
from games.position import LEAVE
from games.recaps import Events, carried_over, earlier_events, recap
from icehouse.board import tell
from icehouse.board.drawings import emblem
from icehouse.lib.i18n import words
from icehouse.study.analysis import Analysis
from icehouse.study.tree import ROOT, Moves, Node

#: A board of one's own lists a longer main line in pages.
TURNS_A_PAGE = 400

MARK_NAMES = {
    "!!": gettext_noop("Brilliant move"),
    "!": gettext_noop("Good move"),
    "!?": gettext_noop("Interesting move"),
    "?!": gettext_noop("Doubtful move"),
    "?": gettext_noop("Mistake"),
    "??": gettext_noop("Blunder"),
}


class Outline(NamedTuple):
    html: SafeString
    #: The nodes just beyond this page, if there are others.
    earlier: str = ""
    later: str = ""

    def marking(self, node: str) -> SafeString:
        """For one reader, who is at that node."""
        button = f'<button name="node" value="{node}"'
        return SafeString(self.html.replace(button, f'{button} aria-current="step"', 1))


def outline(analysis: Analysis, authors: Mapping[int, str], verdicts: Mapping[str, str]) -> Outline:
    """`verdicts` are a review's, by node."""
    writer, main = _Writer(analysis, authors, verdicts), analysis.tree.line()
    first, last = 0, len(main) - 1
    if not analysis.study_id and last > TURNS_A_PAGE:
        shared = sum(ours == theirs for ours, theirs in zip(analysis.path, main, strict=False))
        # A variation is listed after the move that it replaces.
        place = min(shared - (shared == len(analysis.path)), last)
        page = max(place - 1, 0) // TURNS_A_PAGE
        first, last = page * TURNS_A_PAGE + bool(page), min(last, (page + 1) * TURNS_A_PAGE)
    writer.line(main[first : last + 1], first, is_main=True)
    html = SafeString("\n".join(writer.lines))
    return Outline(html, main[first - 1] if first else "", "".join(main[last + 1 : last + 2]))


def shapes_text(node: Node) -> str:
    return " ".join(f"{shape.colour}:{shape.start}:{shape.end}" for shape in node.shapes)


class _Writer:
    def __init__(
        self, analysis: Analysis, authors: Mapping[int, str], verdicts: Mapping[str, str]
    ) -> None:
        self.lines: list[str] = []
        self._round: tuple[int, Events] = 0, ()
        self._analysis, self._authors, self._verdicts = analysis, authors, verdicts
        self._tree, self._record = analysis.tree, analysis.source.record
        self._plies, self._language = analysis.source.plies, get_language()
        self._stories = _stories(analysis.source.id, analysis.source.seat_names(), self._language)
        self._said = _said(self._record.start, self._language)

    def line(self, keys: Sequence[str], first_ply: int, *, is_main: bool = False) -> None:
        tree = self._tree
        for ply, key in enumerate(keys, first_ply):
            node = tree.nodes[key]
            has_others = ply > 0 and len(tree.children[node.parent]) > 1
            self._row(key, node, ply, has_others)
            if has_others and (is_main or ply > first_ply):
                self._variations(node.parent, ply)
        if not tree.branches(keys[-1])[0]:
            self._variations(keys[-1], first_ply + len(keys))

    def _variations(self, parent: str, ply: int) -> None:
        for key in self._tree.branches(parent)[1]:
            keys = [key]
            while following := self._tree.branches(keys[-1])[0]:
                keys.append(following)
            self.lines.append(f'<li class="turns__line" data-after="{parent}"><ol>')
            self.line(keys, ply)
            self.lines.append("</ol></li>")

    def _row(self, key: str, node: Node, ply: int, has_others: bool) -> None:
        is_noted = node.mark or node.shapes or node.comments or key in self._verdicts
        attributes = f' data-shapes="{shapes_text(node)}"' if node.shapes else ""
        if key in self._plies:
            story = self._story(key, ply)
            attributes += f' data-ply="{ply}"'
            if not (is_noted or has_others) and self._is_superseded(ply):
                attributes += ' class="is-superseded"'
        elif (story := self._said.get(node.moves, "")) == "":
            story = self._say(node.moves)
        opening = f'<li{attributes}><button name="node" value="{key}"><i>{ply or ""}</i>'
        if not (is_noted or key in self._plies):
            self.lines.append(f"{opening}{story}</button></li>")
            return
        self.lines += (opening, story)
        if node.mark:
            name = escape(_(MARK_NAMES[node.mark]))
            self.lines.append(f'<span class="turns__mark"><b>{node.mark}</b> {name}</span>')
        if verdict := self._verdicts.get(key):
            self.lines.append(f'<span class="turns__verdict">{escape(verdict)}</span>')
        self.lines.append("</button>")
        for author, text in node.comments:
            name = f"<b>{escape(self._authors[author])}</b> " if author in self._authors else ""
            written = escape(text, quote=False).replace("\n", "<br>")
            self.lines.append(f'<p class="turns__comment">{name}<bdi>{written}</bdi></p>')
        self.lines.append("</li>")

    def _story(self, key: str, ply: int) -> str:
        """What one of the game's own turns did, or its round so far."""
        if key == ROOT:
            return f"<span>{escape(_('The start of the game'))}</span>"
        if key not in self._stories:
            events, title = recap(self._record.start, self._round_until(ply))
            names = self._analysis.names(key)
            heading = f"<b>{escape(words(title))}</b>" if title else ""
            told = "".join(f"<span>{tell(event.phrase, names)}</span> " for event in events)
            self._stories[key] = heading + told + self._notation(self._tree.nodes[key].moves)
        return self._stories[key]

    def _round_until(self, ply: int) -> Events:
        """Each follows from the one before, since a duel can make a round of thousands of turns."""
        turns, game = self._record.turns, self._record.start.game
        events = turns[ply - 1].events
        if self._round[0] == ply - 1:
            earlier = carried_over(game, self._round[1], events)
        else:
            earlier = earlier_events(game, (turn.events for turn in reversed(turns[:ply])))
        self._round = ply, earlier + events
        return self._round[1]

    def _say(self, moves: Moves) -> str:
        """Any other turn is told by its moves alone, so that a large tree need not be refereed."""
        told = ""
        for move in moves:
            seat = move.partition(":")[0]
            whose = f"{emblem(int(seat))} " if seat.isdecimal() else ""
            told += f"<span>{whose}{escape(words(self._record.start.in_words(move)))}</span> "
        if len(self._said) > _MOST_SAID:
            self._said.clear()
        return self._said.setdefault(moves, told + self._notation(moves))

    def _notation(self, moves: Moves) -> str:
        text = "".join(moves[-1:]).partition(":")[2]
        if self._record.start.game.numbers_moves and text and text != LEAVE:
            return f"<code>{escape(text)}</code>"
        return ""

    def _is_superseded(self, ply: int) -> bool:
        turns, game = self._record.turns, self._record.start.game
        return 0 < ply < len(turns) and not game.begins_round(turns[ply].events)


_MOST_SAID = 4000


# Each edit of a study writes its list again, so the rows' words are kept.
@lru_cache(maxsize=16)
def _stories(_source_id: str, _names: tuple[str, ...], _language: str) -> dict[str, str]:
    return {}


@lru_cache(maxsize=8)
def _said(_start: Position, _language: str) -> dict[Moves, str]:
    return {}
