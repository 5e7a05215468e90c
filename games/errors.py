"""What the rules raise. Each error carries its reason as a phrase for players."""

from games.phrases import Phrase


class RulesError(ValueError):
    """The base of every error that the rules package raises on bad input."""

    def __init__(self, reason: Phrase) -> None:
        super().__init__(reason)
        self.reason = reason


class BadSetup(RulesError):
    """The game, its number of seats, one of its options or its starting position does not exist."""


class UnreadablePosition(BadSetup):
    """The text is not a position of this game, whether possible or not."""


class UnreadableMove(RulesError):
    """The text is not a move in this game's notation."""


class IllegalMove(RulesError):
    """The move is well written, but the rules forbid it here."""


class NotAwaited(IllegalMove):
    """The seat owes no move now, or the game is over."""
