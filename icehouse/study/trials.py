"""Moves on a board that its tree may not hold yet, because some are secret."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games import Match, Turn, records
from icehouse.lib.i18n import colour_name
from icehouse.lib.refusals import Invalid
from icehouse.study.analysis import Analysis
from icehouse.study.sources import Names


@dataclass(frozen=True)
class Trial:
    """A board, and the `secret` moves made since. They may add `turns`, once some are fixed."""

    analysis: Analysis
    match: Match
    secret: str = ""
    turns: tuple[Turn, ...] = ()

    @staticmethod
    def read(analysis: Analysis, secret: str = "") -> "Trial":
        """Raises a `Refusal` or a `RulesError`."""
        if not secret:
            return Trial(analysis, analysis.record.match)
        since = records.follow(analysis.record.match, secret)
        if not all(turn.position.fixed_seats for turn in since.turns):
            raise Invalid(_("Those sealed moves do not belong to this turn."))
        return Trial(analysis, since.match, secret, since.turns)

    @property
    def played(self) -> tuple[Turn, ...]:
        """The turns that lead to the position in view."""
        return self.analysis.record.turns + self.turns

    @property
    def names(self) -> Names:
        """What the story of the last of those turns calls each seat."""
        return colour_name if self.turns else self.analysis.names(self.analysis.node)

    def then(self, text: str) -> "Trial":
        """After the next seat's move. With no secret left, all is in the tree."""
        seat = self.match.waiting[0]
        move = self.match.position.check(seat, text)
        match, turns = self.match.submit(seat, move)
        secret = f"{self.secret} {seat}:{move}".lstrip()
        if match.sealed:
            return Trial(self.analysis, match, secret, self.turns + turns)
        return Trial(self.analysis.following(secret), match)
