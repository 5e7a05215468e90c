"""What a newcomer is told at the table, during their first games."""

from collections.abc import Mapping
from typing import NamedTuple

from games.phrases import Phrase


class Coaching(NamedTuple):
    """The `goal` in three lines, and short tips, each under the cue that calls it up.

    | Cue | When |
    |---|---|
    | `start` | The table opens |
    | `event:KIND` | A turn has an event of that kind |
    | `first:SPOT` | A move can begin with a choice on that kind of spot |
    | `next:SPOT` | A move that is begun can go on with one |
    | `picked:SPOT:KEY` | That choice has been made |

    Tips that are called up together are told in their order here.
    """

    goal: tuple[Phrase, Phrase, Phrase]
    tips: Mapping[str, Phrase]


class Clip(NamedTuple):
    """A few `moves` that show what a game is about, and the `setting` moves that lead to them."""

    setting: str
    moves: str
