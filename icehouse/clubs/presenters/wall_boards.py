"""The boards on an event's wall: which they are, their results, and the one that is enlarged."""

from typing import NamedTuple

from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _

from icehouse.clubs import spotlight
from icehouse.clubs.field import Field
from icehouse.clubs.models import Event, Pairing
from icehouse.clubs.presenters.results import headline
from icehouse.clubs.presenters.summary import game_stage
from icehouse.lib.topics import seats_topic, table_topic
from icehouse.live.panels import Drawing
from icehouse.live.tiles import BareTile
from icehouse.tables.models import Table

#: More could not be made out across a room. A phone scrolls, and so shows the spare ones too.
MOST_PROJECTED = 24


class Board(NamedTuple):
    table: str
    #: As the event counts it. It is empty while the game is played.
    result: str
    is_spare: bool


def wall_games(field: Field) -> list[Pairing]:
    """Those in play, and then those of this round that are over: of a tie, only the latest."""
    event, games = field.event, [each for each in field.pairings if each.table_id]
    running = [each for each in games if not each.verdict]
    this_round = [] if event.is_all_at_once and running else games
    latest = {frozenset(each.seated): each for each in this_round if each.round == event.round}
    busy = {frozenset(each.seated) for each in running}
    return running + [each for seated, each in latest.items() if seated not in busy]


def boards(field: Field, games: list[Pairing]) -> list[Board]:
    """Their order holds all through a round. A tie's next game takes its last one's place."""
    games = games[: BareTile.most_on_a_page]
    ended = [each.table_id for each in games if each.verdict]
    tables = Table.objects.prefetch_related("seats").in_bulk(ended)
    places = {(each.round, frozenset(each.seated)): each.pk for each in reversed(field.pairings)}
    ordered = sorted(games, key=lambda each: places[each.round, frozenset(each.seated)])
    return [
        Board(
            each.table_id or "",
            headline(each, tables[each.table_id]) if each.verdict else "",
            each in games[MOST_PROJECTED:],
        )
        for each in ordered
    ]


def draw_spotlight(event: Event) -> Drawing:
    """A table with a featured commentary comes before any other."""
    featured = Table.objects.filter(studies__is_featured=True, studies__is_hidden=False)
    running = event.pairings.running().select_related("table").order_by("round", "pk")
    running = running.annotate(is_featured=Exists(featured.filter(pk=OuterRef("table"))))
    shown = running.only("event", "round", "leg", "table__turn")[:MOST_PROJECTED]
    games = {each.table.id: each for each in shown if each.table}
    turns = {each.table.id: each.table.turn for each in shown if each.table}
    commented = {key: turns[key] for key in games if vars(games[key])["is_featured"]}
    topics = [event.topic, event.club.settings_topic, *map(seats_topic, games)]
    if not games:
        return Drawing({"enlarged": None}, topics)
    if commented:
        game, why = games[spotlight.closest(event.id, commented)], ""
        topics += map(table_topic, commented if len(commented) > 1 else ())
    elif len(games) > 1:
        game = games[chosen := spotlight.closest(event.id, turns)]
        why = _("The closest game") if turns[chosen] else ""
        topics += map(table_topic, games)
    else:
        (game,) = games.values()
        why = "" if game.leg or _is_alone(game) else _("The last game")
    stage = game_stage(game) if game.leg or not why else ""
    label = " · ".join(filter(None, [why, stage]))
    enlarged = {"table": game.table_id, "label": label, "is_featured": bool(commented)}
    return Drawing({"enlarged": enlarged}, topics)


def _is_alone(game: Pairing) -> bool:
    return game.event.pairings.filter(round=game.round).exclude(table=None).count() == 1
