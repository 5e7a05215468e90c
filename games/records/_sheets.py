"""Parts a file into its games, and says where in the file a fault lies."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from games.phrases import Phrase, say
from games.records._record import RecordError
from games.records._scanner import Flaw, Tag, Token
from games.records._tags import Tags

#: The most moves that one game may have.
MAX_MOVES = 10_000
MAX_TAGS = 1_000

_MAX_QUOTED = 40


@dataclass
class Sheet:
    """One game as it was written: its tags, then its moves."""

    number: int
    tokens: list[Token] = field(default_factory=list)

    def add(self, token: Token) -> None:
        # One token past the limits is enough to refuse the game.
        if len(self.tokens) <= MAX_TAGS + MAX_MOVES:
            self.tokens.append(token)

    def tags(self) -> Tags:
        return Tags((tag.name, tag.value) for tag in self.tokens if isinstance(tag, Tag))

    def error(self, token: Token, reason: Phrase) -> RecordError:
        text = f'[{token.name} "{token.value}"]' if isinstance(token, Tag) else token.text
        return RecordError(
            say(
                "Game {number}, line {line}, at “{text}”: {reason}",
                number=self.number,
                line=token.line,
                text=quotable(text),
                reason=reason,
            )
        )


def sheets(tokens: Iterable[Token]) -> Iterator[Sheet]:
    """A tag after moves, or a second `Game` tag, starts the next game."""
    sheet = Sheet(1)
    named = moved = False
    for token in tokens:
        names_game = isinstance(token, Tag) and token.name.lower() == "game"
        in_heading = is_tag(token)
        if (moved and in_heading) or (named and names_game):
            yield sheet
            sheet = Sheet(sheet.number + 1)
            named = False
        sheet.add(token)
        named |= names_game
        moved = not in_heading
    if not sheet.tokens:
        raise RecordError(say('No game was found. A record begins with a tag like [Game "…"]'))
    yield sheet


def is_tag(token: Token) -> bool:
    return isinstance(token, Tag) or (isinstance(token, Flaw) and token.is_tag)


def quotable(text: str) -> str:
    """Clipped, and without anything that could steer a terminal or reorder a sentence."""
    shown = "".join(
        character if character.isprintable() else "\N{REPLACEMENT CHARACTER}"
        for character in text[:_MAX_QUOTED]
    )
    return shown + "…" if len(text) > _MAX_QUOTED else shown
