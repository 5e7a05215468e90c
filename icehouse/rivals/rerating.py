"""Rating every game again from its log, on a site that goes on playing."""

from collections import defaultdict

from django.db import transaction
from django.db.models import Exists, OuterRef

from games import Position
from icehouse.rivals import ratings, settling
from icehouse.rivals.models import RatingChange
from icehouse.rivals.places import places
from icehouse.tables.models import Kind, Status, Table
from icehouse.tables.payloads import Ended, Played
from icehouse.tables.selectors import find_table, read_log


def recompute() -> tuple[int, int]:
    """Returns how many games were rated, and how many ratings moved."""
    _mend_places()
    missed = _rate_missed()
    moved = settling.settle()
    for table_id in missed:
        moved.update(RatingChange.objects.filter(table=table_id).values_list("rating", flat=True))
    counted = RatingChange.objects.filter(table__annulled=False)
    return counted.values("table").distinct().count(), len(moved)


def _mend_places() -> None:
    stored: defaultdict[str, dict[int, int]] = defaultdict(dict)
    for table_id, seat, place in RatingChange.objects.values_list("table", "seat", "place"):
        stored[table_id][seat] = place
    for table_id, placed in stored.items():
        logged = _logged_places(find_table(table_id))
        for seat, _place in placed.items() - logged.items():
            RatingChange.objects.filter(table=table_id, seat=seat).update(place=logged[seat])


def _rate_missed() -> list[str]:
    """Rate the games that should have been rated and never were. Returns their tables' ids."""
    done = RatingChange.objects.filter(table=OuterRef("pk"))
    unrated = Table.objects.filter(~Exists(done), rated=True, status=Status.OVER)
    rated = []
    for table_id in list(unrated.order_by("ended_at").values_list("pk", flat=True)):
        table = find_table(table_id)
        if not ratings.counts(table, ratings.players(table)):
            continue
        placed = _logged_places(table)
        with transaction.atomic():
            table = find_table(table_id, lock=True)
            if unrated.filter(pk=table_id).exists():
                ratings.rate(table, ratings.players(table), placed)
                rated.append(table_id)
    return rated


def _logged_places(table: Table) -> dict[int, int]:
    *_earlier, last, end = read_log(table, kinds=[Kind.PLAYED, Kind.ENDED])
    played = last.read(Played)
    position = Position.load(table.rules, played.position)
    return places(position.seats, end.read(Ended).winners, position.left, played.moves)
