"""Tables for tests, set up and played through the real services."""

from random import Random

from django.test import Client

import games
from games import Position
from icehouse.lib.topics import table_topic
from icehouse.people.guests import new_guest
from icehouse.tables.models import Offer
from icehouse.tables.selectors import find_table, read_log
from icehouse.tables.services import moves, offers, opening, presence, seating

NAMES = ("Ann", "Bob", "Cleo", "Dan")


class Party:
    """A table and its guests, who sit in order: Ann hosts, from seat 1.

    Keywords go to the `Plan`. Only the first `present` guests sit, if that is given.
    """

    def __init__(self, game="ambush", seats=None, options=None, present=None, **plan):
        start = Position.start(games.game(game), seats, **(options or {}))
        self.people = {1: new_guest(NAMES[0])}
        table = opening.open_table(self.people[1], opening.Plan(start, host_seat=1, **plan))
        self.id = table.id
        for seat in table.free_seats[: None if present is None else present - 1]:
            self.people[seat] = new_guest(NAMES[seat - 1])
            seating.join(self.id, self.people[seat], table.invite)

    def __getitem__(self, seat):
        """The id of the person in a seat."""
        return self.people[seat].pk

    @property
    def table(self):
        return find_table(self.id)

    @property
    def log(self):
        return read_log(self.table)

    def play(self, text):
        """Play moves such as "Sa1 Sb2" or "1:d2 2:d7,Cd4"."""
        for move in text.split():
            table = self.table
            prefix, _, bare = move.rpartition(":")
            moves.play(self.id, self[int(prefix or table.waiting[0])], table.turn, bare)
        return self

    def play_out(self, seed=0):
        """Play at random to the end."""
        rng, table = Random(seed), self.table
        while table.waiting:
            seat = table.waiting[0]
            move = rng.choice(list(table.position.menu(seat).moves()))
            table = moves.play(self.id, self[seat], table.turn, move)
        return self

    def client(self, seat=None):
        """A test client signed in as a seat's guest, or as nobody."""
        client = Client()
        if seat:
            client.force_login(self.people[seat])
        return client


def attend(server, table_id, players=(), watchers=0, looking=(), seen_up_to=None):
    """As a web process reports who has a table open."""
    attendance = presence.Attendance(frozenset(players), watchers, frozenset(looking))
    presence.report(server, table_topic(table_id), attendance, seen_up_to)


def next_game(party):
    for seat in (1, 2):
        table = offers.make(party.id, party[seat], Offer.REMATCH)
    party.id, party.people = table.rematch_id, {1: party.people[2], 2: party.people[1]}
    return party


def new_table(client, game="ambush", **fields):
    return find_table(client.post(f"/new/{game}", fields).url.rpartition("/")[2])
