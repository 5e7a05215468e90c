"""An event's standings and games, which a large event shows a page at a time."""

from collections import defaultdict
from typing import Any, NamedTuple

from django.utils.translation import ngettext

from icehouse.clubs.models import Entrant, Pairing
from icehouse.clubs.presenters.acts import SCORES
from icehouse.clubs.presenters.excerpt import Excerpt
from icehouse.clubs.presenters.shared import regions
from icehouse.clubs.scoring import Placing
from icehouse.clubs.selectors import Field
from icehouse.people.models import Person

#: An event with more entrants is large.
ROWS_A_PAGE = 20
_GAMES_A_PAGE = 10
#: A round robin over days gives each player all their games at once.
_OWN_GAMES_SHOWN = 3


class Row(NamedTuple):
    """A line of the standings. Each cell holds the games against one opponent, or of one round."""

    placing: Placing
    entrant: Entrant
    #: Whom to link to: nobody for a bot, or for someone who has deleted their identity.
    person: Person | None
    name: str
    points: str
    cells: list[list[dict[str, Any]]]


class Standings:
    """What all readers share. Drawing it makes no query."""

    def __init__(self, field: Field, names: dict[int, str]) -> None:
        self._field, self._names, event = field, names, field.event
        self.is_large = len(field.entrants) > ROWS_A_PAGE
        # Cells would be most of a large event's page, so there each name leads to its games.
        width = 0 if self.is_large else event.round if event.is_swiss else len(field.entrants)
        columns = range(1, width + 1)
        cells = {} if self.is_large else self._cells()
        self.rows = [
            Row(
                placing,
                entrant := field.entrants[placing.entrant],
                entrant.person if entrant.person and entrant.person.is_active else None,
                names[placing.entrant],
                _points_text(placing.points),
                [cells.get((placing.entrant, column), []) for column in columns],
            )
            for placing in field.standings
        ]
        self._current = [
            each
            for each in field.pairings
            if (each.round == event.round and not event.is_slow) or not each.verdict
        ]
        self._context = {
            "event": event,
            "is_large": self.is_large,
            "columns": columns,
            "has_pips": event.start.scores is not None,
        }

    def draw(self, excerpt: Excerpt) -> dict[str, Any]:
        is_paged = self.is_large and self._field.event.round
        standings = excerpt.cut(self.rows, "page", ROWS_A_PAGE if is_paged else None)
        current = excerpt.cut(self._current, "games", _GAMES_A_PAGE if is_paged else None)
        player = next((row for row in self.rows if row.entrant.pk == excerpt.player), None)
        count = len(self.rows)
        context = self._context | {
            "count": ngettext("%(count)d entrant", "%(count)d entrants", count) % {"count": count},
            "standings": standings,
            "rows": [(row, excerpt.link(player=row.entrant.pk)) for row in standings["page"]],
            "current": current,
            "games": [game_line(each, self._names) for each in current["page"]],
            "player": player,
            "played": self._games_of(player, self._field.pairings) if player else [],
            "closed": excerpt.link(player=0),
        }
        return regions("event", ["games", "player", "standings"], context)

    def draw_own(self, excerpt: Excerpt, person_id: int | None) -> dict[str, Any]:
        """The reader's own row and game, which a large event may have on other pages."""
        own = (at for at, row in enumerate(self.rows) if row.person and row.person.pk == person_id)
        if not (self.is_large and self._field.event.round) or (at := next(own, None)) is None:
            return {"own": ""}
        row = self.rows[at]
        context = self._context | {
            "rows": [(row, link := excerpt.link(player=row.entrant.pk))],
            "games": self._games_of(row, self._current)[:_OWN_GAMES_SHOWN],
            "all_games": link,
            "own_page": excerpt.link(page=at // ROWS_A_PAGE + 1),
        }
        return regions("event", ["own"], context)

    def _games_of(self, row: Row, pairings: list[Pairing]) -> list[dict[str, Any]]:
        pk = row.entrant.pk
        own = (each for each in pairings if pk in (each.first_id, each.second_id))
        return [game_line(each, self._names) for each in own]

    def _cells(self) -> dict[tuple[int, int], list[dict[str, Any]]]:
        """By entrant and column."""
        field, is_swiss = self._field, self._field.event.is_swiss
        place = {placing.entrant: n for n, placing in enumerate(field.standings, 1)}
        cells = defaultdict(list)
        for each in field.pairings:
            for own, other in ((each.first_id, each.second_id), (each.second_id, each.first_id)):
                if own and (other or is_swiss):
                    cells[own, each.round if is_swiss else place[other or 0]].append(
                        _cell(each, own, place.get(other or 0), self._names.get(other or 0))
                    )
        return cells


def game_line(pairing: Pairing, names: dict[int, str]) -> dict[str, Any]:
    return {
        "pairing": pairing,
        "first": names[pairing.first_id],
        "second": names.get(pairing.second_id or 0),
        "score": SCORES.get(pairing.scored.verdict or ""),
    }


def _points_text(points: float) -> str:
    whole = str(int(points))
    return whole if points == int(points) else whole.removeprefix("0") + "½"


def _cell(pairing: Pairing, own: int, place: int | None, opponent: str | None) -> dict[str, Any]:
    text = _points_text(pairing.scored.points_of(own)) if pairing.verdict else "…"
    return {
        "text": text + "*" * bool(pairing.correction),
        "table_id": pairing.table_id,
        "place": place,
        "opponent": opponent,
    }
