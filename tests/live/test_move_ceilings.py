"""What an ordinary move may cost. A feature must keep under these at tables that do not use it."""

from random import Random
from statistics import median

import pytest
from django.db import connection
from django.test.signals import template_rendered
from django.test.utils import CaptureQueriesContext

from icehouse.lib.topics import table_topic, topics_changed
from icehouse.live.panels import Reader
from icehouse.routing import PANELS
from icehouse.tables.clock import TimeControl
from icehouse.tables.presenters import parts
from icehouse.tables.services import moves
from tests.support.rooms import Room, held, random_move, sign_in
from tests.support.tables import Party
from tests.support.tabs import ORIGIN, panels_of

pytestmark = pytest.mark.django_db
MOVES = 24
#: By game: its seats; templates rendered in all the moves, for the players and a spectator, with
#: none cached at first; and the median bytes to a player, and to the spectator.
CEILINGS = {
    "ambush": (2, 12, 1600, 1050),
    "quicksand": (2, 26, 2000, 1450),
    "antshouse": (4, 81, 1150, 1000),
}


@pytest.fixture
def heard():
    """The templates that are rendered, and the topics that are announced."""
    found = {"template": [], "topics": []}

    def note(**signal):
        for name in found.keys() & signal.keys():
            found[name].append(signal[name])

    signals = template_rendered, topics_changed
    for each in signals:
        each.connect(note)
    yield found
    for each in signals:
        each.disconnect(note)


@pytest.mark.parametrize("game", CEILINGS)
def test_an_ordinary_move_keeps_under_its_ceilings(game, heard, django_capture_on_commit_callbacks):
    seats, *ceilings = CEILINGS[game]
    party, rng = Party(game, seats, clock=TimeControl.fischer(600, 2), listed=True), Random(0)
    room, sizes = Room(party), {seat: [] for seat in (*party.people, None)}
    sign_ins = {seat: sign_in(party.client(seat)) for seat in party.people}
    while not room.table.is_under_way:
        room.play(*random_move(room.table, rng))
    parts._render.cache_clear()
    heard["template"].clear()

    for number in range(MOVES):
        (seat, move), turn = random_move(room.table, rng), room.table.turn
        known = {"sign_in": sign_ins[seat], "held": held(room.table)}
        with (
            django_capture_on_commit_callbacks(execute=True),
            CaptureQueriesContext(connection) as writing,
        ):
            moves.play(party.id, party[seat], turn, move, f"move-{number}", **known)
        verbs = [query["sql"].split()[0] for query in writing]
        change = room.change()
        # The move that completes a sealed turn is logged, and so is the turn.
        assert verbs == ["UPDATE", *["INSERT"] * len(change.entries)]
        assert len(change.entries) <= 1 + change.before.position.is_simultaneous
        with CaptureQueriesContext(connection) as telling:
            for each, message in room.send(change).items():
                sizes[each].append(len(message.encode()))
        assert telling.captured_queries == heard["topics"] == []

    to_spectator = sizes.pop(None)
    to_players = [size for each in sizes.values() for size in each]
    costs = [len(heard["template"]), median(to_players), median(to_spectator)]
    assert all(cost <= most for cost, most in zip(costs, ceilings, strict=True)), costs


@pytest.mark.parametrize("seat", [1, None])
def test_no_panel_of_a_tables_own_page_is_drawn_again_for_a_move(seat):
    party = Party(clock=TimeControl.fischer(600, 2)).play("Sa1 Sb2")
    names = panels_of(party.client(seat).get(f"/t/{party.id}").text)
    assert names
    for kind, _colon, key in (name.partition(":") for name in names):
        panel = PANELS[kind].find(key, Reader(seat and party[seat], ORIGIN))
        assert table_topic(party.id) not in panel.draw().topics
