"""Sums up a finished game for each of its people. Only its reading uses the database's thread."""

import asyncio
import logging
from datetime import timedelta
from functools import partial
from typing import NamedTuple

from channels.db import database_sync_to_async as in_database

from games import Position
from games.endings import read_leavers
from icehouse.flags import pauses
from icehouse.flags.measures import felt_lead, leads, round_of, shown_leads
from icehouse.flags.models import Summary
from icehouse.flags.pauses import Pause
from icehouse.flags.signs import Showing, Timing
from icehouse.lib.bot_pool import bot_pool
from icehouse.rivals import ratings
from icehouse.tables.clock import SECOND
from icehouse.tables.models import Ending, Entry, Kind, Table
from icehouse.tables.payloads import DAMAGE
from icehouse.tables.selectors import find_table, moment, read_log

_log = logging.getLogger(__name__)

#: An identity is brand-new at the tables that are laid within this time of its making. It may have
#: a password, since anyone can set one at once.
NEW_FOR = timedelta(days=1)
#: Of processor time. The limit on nodes comes long before it, even with an engine not compiled.
_THINKING_SECONDS = 5


class _Game(NamedTuple):
    table: Table
    play: list[Entry]
    comings_and_goings: list[Entry]
    #: By seat, whose game it is today.
    people: dict[int, int]
    #: By seat, who was brand-new as they sat down, even if they have since signed in as another.
    newcomers: dict[int, int]


async def summarise(table_id: str) -> Summary:
    """Two workers find the same, so it does not matter whose is stored."""
    table = await in_database(find_table)(table_id)
    try:
        game = await in_database(_read)(table)
        start = moment(table, [], 0)[0]
        paused = await asyncio.to_thread(list, pauses.pauses(start, game.play))
    except DAMAGE:
        _log.warning("Table %s is damaged, and counts towards no flag", table_id)
        seats = {}
    else:
        seats = {str(n): Summary.dump(await _showing(game, paused, n)) for n in game.people}
    fields = {"seats": seats, "ended_at": table.ended_at}
    summary, _is_new = await in_database(Summary.objects.get_or_create)(fields, table=table)
    return summary


def _read(table: Table) -> _Game:
    log = read_log(table, kinds=[*pauses.KINDS, Kind.JOINED, Kind.CAME, Kind.WENT])
    people = ratings.players(table)
    seats = {person_id: seat for seat, person_id in people.items()}
    newcomers = {
        seats[author.pk]: entry.person.pk
        for entry in log
        if entry.kind == Kind.JOINED and not table.is_assigned
        if entry.person and (author := entry.author) and author.pk in seats
        if entry.person.date_joined > table.created_at - NEW_FOR
    }
    presence = [entry for entry in log if entry.kind in (Kind.CAME, Kind.WENT)]
    play = [entry for entry in log if entry.kind in pauses.KINDS]
    return _Game(table, play, presence, people, newcomers)


async def _showing(game: _Game, paused: list[Pause], seat: int) -> Showing:
    table = game.table
    won = seat in table.winners
    own = [pause for pause in paused if pause.seat == seat]
    leaving = next((pause for pause in own if pause.cause), None)
    parting = paused[-1] if won and read_leavers(table.last_moves[-1]) else leaving
    judge = _lead if won else _felt_lead
    showing = Showing(
        table.id,
        round_of(table.position, table.turns),
        won=won,
        resigned=bool(leaving and leaving.cause == Ending.RESIGNED),
        lead=await judge(parting.position, seat) if parting and table.rated else None,
        opponents=frozenset(each for n, each in game.people.items() if n != seat),
        newcomers=frozenset(each for n, each in game.newcomers.items() if n != seat),
    )
    return await _with_timing(showing, game, own, seat)


async def _with_timing(showing: Showing, game: _Game, own: list[Pause], seat: int) -> Showing:
    table = game.table
    timed = [
        pause
        for pause in own[1:]  # No clock runs for a first move.
        if pause.number > table.seating[seat].since
        and any(n != seat and n in game.people for n in pause.position.remaining)
    ]
    if not (timed and table.clock) or table.is_slow:
        return showing
    initial, increment, _per_move = table.clock.control
    moves = [(pause.seconds, shown_leads(pause.position).get(seat, 0)) for pause in timed]
    timing = Timing(moves, (initial / SECOND, increment / SECOND), bool(timed[-1].cause))
    showing = showing._replace(pace=timing.pace())
    if showing.won or not (found := timing.long_wait()):
        return showing
    index, wait = found
    pause = timed[index]
    seen = [e.kind for e in game.comings_and_goings if e.seat == seat and e.number < pause.number]
    lead = await _felt_lead(pause.position, seat)
    return showing._replace(wait=wait._replace(lead=lead, was_away=Kind.WENT in seen[-1:]))


async def _felt_lead(position: Position, seat: int) -> float:
    return felt_lead(await _lead(position, seat), shown_leads(position).get(seat, 0))


async def _lead(position: Position, seat: int) -> float:
    found = await bot_pool.think(partial(leads, position), _THINKING_SECONDS, in_spare_time=True)
    return found.get(seat, 0)
