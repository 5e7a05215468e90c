"""Moves on the analysis board that no address may hold yet, because some are secret."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games import Match, Turn, records
from icehouse.lib.i18n import colour_name
from icehouse.lib.refusals import Invalid
from icehouse.study.lines import AnalysisLine
from icehouse.study.sources import Names


@dataclass(frozen=True)
class Trial:
    """A line, and the `secret` moves made since. They may add `turns`, once some are fixed."""

    line: AnalysisLine
    match: Match
    secret: str = ""
    turns: tuple[Turn, ...] = ()

    @staticmethod
    def read(line: AnalysisLine, secret: str) -> "Trial":
        """Raises a `Refusal` or a `RulesError`."""
        since = records.follow(line.match, secret)
        if not all(turn.position.fixed_seats for turn in since.turns):
            raise Invalid(_("Those sealed moves do not belong to this turn."))
        return Trial(line, since.match, secret, since.turns)

    @property
    def played(self) -> tuple[Turn, ...]:
        """The turns that lead to the position in view."""
        return self.line.played + self.turns

    @property
    def names(self) -> Names:
        """What the story of the last of those turns calls each seat."""
        return colour_name if self.turns else self.line.names(self.line.at)

    def then(self, text: str) -> "Trial":
        """After the next seat's move. With no secret left, all is in the line again."""
        seat = self.match.waiting[0]
        move = self.match.position.check(seat, text)
        match, turns = self.match.submit(seat, move)
        if match.sealed:
            secret = f"{self.secret} {seat}:{move}".lstrip()
            return Trial(self.line, match, secret, self.turns + turns)
        return Trial(self.line.then(self.turns + turns), match)
