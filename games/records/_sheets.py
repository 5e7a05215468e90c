"""Parts a file into its games, and says where in the file a fault lies."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from games.phrases import Phrase, say
from games.records._record import RecordError
from games.records._scanner import Flaw, Note, Passage, Tag, Token
from games.records._tags import Tags

#: The most moves that one game may have. Its variations share what its main line leaves.
MAX_MOVES = 10_000
MAX_TAGS = 1_000

_MAX_QUOTED = 40


@dataclass
class Sheet:
    """One game as it was written: its `heading` of tags, then its moves and notes."""

    number: int
    heading: list[Token] = field(default_factory=list)
    body: Passage = field(default_factory=Passage)

    @property
    def first(self) -> Token:
        return (self.heading or self.body.tokens)[0]

    def add_tag(self, token: Token) -> None:
        # One past a limit is enough to refuse the game.
        if len(self.heading) <= MAX_TAGS:
            self.heading.append(token)

    def add(self, item: Token | Note) -> None:
        if len(self.body.tokens) <= MAX_MOVES:
            self.body.add(item)

    def tags(self) -> Tags:
        return Tags((tag.name, tag.value) for tag in self.heading if isinstance(tag, Tag))

    def error(self, token: Token, reason: Phrase) -> RecordError:
        return RecordError(
            say(
                "Game {number}, line {line}, at “{text}”: {reason}",
                number=self.number,
                line=token.line,
                text=quotable(as_written(token)),
                reason=reason,
            )
        )


def sheets(items: Iterable[Token | Note]) -> Iterator[Sheet]:
    """A tag after moves, or a second `Game` tag, starts the next game."""
    sheet = Sheet(1)
    named = False
    for item in items:
        if not (isinstance(item, Tag) or (isinstance(item, Flaw) and item.is_tag)):
            sheet.add(item)
            continue
        names_game = isinstance(item, Tag) and item.name.lower() == "game"
        if sheet.body.tokens or (named and names_game):
            yield sheet
            sheet = Sheet(sheet.number + 1)
            named = False
        sheet.add_tag(item)
        named |= names_game
    if not (sheet.heading or sheet.body.tokens):
        raise RecordError(say('No game was found. A record begins with a tag like [Game "…"]'))
    yield sheet


def as_written(token: Token) -> str:
    return f'[{token.name} "{token.value}"]' if isinstance(token, Tag) else token.text


def quotable(text: str) -> str:
    """Clipped, and without anything that could steer a terminal or reorder a sentence."""
    shown = "".join(
        character if character.isprintable() else "\N{REPLACEMENT CHARACTER}"
        for character in text[:_MAX_QUOTED]
    )
    return shown + "…" if len(text) > _MAX_QUOTED else shown
