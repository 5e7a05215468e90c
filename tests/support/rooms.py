"""A table's room without its sockets: the feeds, and pages that do as their messages say."""

import json
import re

from django.utils import translation

from icehouse.live.feeds import Change
from icehouse.live.page import PageFeed
from icehouse.people.sessions import identify
from icehouse.tables.selectors import read_log
from icehouse.tables.services import moves, presence
from icehouse.tables.visibility import Viewer
from tests.support.tables import attend


def sign_in(client):
    return identify("; ".join(f"{name}={each.value}" for name, each in client.cookies.items()))


def held(table):
    return moves.Held(table, presence.beat("room").pulse)


class Page:
    """What a browser shows. It spells messages out as `static/js/table/glossary.js` does."""

    def __init__(self, snapshot):
        self.state, self.regions, self.board, self.moves = {}, {}, {}, ""
        self._art, self._texts = {}, {}
        self.receive(snapshot)

    def receive(self, text):
        message = json.loads(text)
        self._art |= message.get("art", {})
        self._texts |= {int(number): each for number, each in message.get("texts", {}).items()}
        if menu := message["state"].get("menu"):
            message["state"]["menu"] = [self._step(*step) for step in menu]
        self.state |= message["state"]
        self.regions |= message["regions"]
        self.board |= {key: self._drawn(html) for key, html in message.get("board", {}).items()}
        self.moves += self._drawn(message.get("lines", {}).get("moves", ""))
        self.times = message["clock"], message["forfeit"]
        self._require_art(sketch for _kind, _line, sketch, _seats in message.get("events", ()))

    def shown(self):
        return self.state | self.regions | self.board | {"times": self.times}

    def _step(self, prompt, *runs):
        choices = [
            [*self._texts[number], *then]
            for first, count, *then in runs
            for number in range(first, first + count)
        ]
        self._require_art(choice[4] for choice in choices)
        return [self._texts[prompt], choices]

    def _drawn(self, html):
        return re.sub(r"<@(.*?)>", lambda name: self._art[name[1]], html)

    def _require_art(self, sketches):
        for sketch in sketches:
            named = {name for _at, name in sketch.get("piles", []) + sketch.get("tokens", [])}
            assert named - {None} <= self._art.keys()


class Room:
    """Every player of a party is here and looking, and so is a spectator, whose seat is `None`."""

    def __init__(self, party, language="en"):
        self.party, self.language = party, language
        people = [person.pk for person in party.people.values()]
        attend("room", party.id, people, 1, people)
        self.table = party.table
        viewers = {seat: Viewer.of(self.table, party[seat]) for seat in party.people}
        self.feeds = {
            seat: PageFeed(viewer, language)
            for seat, viewer in (viewers | {None: Viewer()}).items()
        }
        self.pages = [(seat, self.open(seat)) for seat in self.feeds]

    def open(self, seat, feed=None):
        with translation.override(self.language):
            return Page((feed or self.feeds[seat]).snapshot(self.table, 0))

    def fresh(self, seat):
        return self.open(seat, PageFeed(self.feeds[seat].viewer, self.language))

    def play(self, seat, move):
        """Returns the message for each seat."""
        person = self.party[1 if self.table.one_device else seat]
        moves.play(self.party.id, person, self.table.turn, move, held=held(self.table))
        return self.catch_up()

    def catch_up(self):
        return self.send(self.change())

    def change(self):
        before, self.table = self.table, self.party.table
        return Change(before, self.table, read_log(self.table, after=before.log_length), 0)

    def send(self, change):
        return self._tell(lambda feed: feed.update(change))

    def want_premoves(self):
        return self._tell(lambda feed: feed.premove(self.table, 0))

    def _tell(self, write):
        with translation.override(self.language):
            messages = {seat: write(feed) for seat, feed in self.feeds.items()}
        for seat, page in self.pages:
            if messages[seat]:
                page.receive(messages[seat])
        return messages


def random_move(table, rng):
    """A seat and its move. Each choice is as likely as another, so weapons and turns are used."""
    seat = table.waiting[0] if table.one_device else rng.choice(table.waiting)
    move, menu = "", table.position.menu(seat)
    while menu:
        choice = rng.choice(menu.choices)
        move, menu = move + choice.text, choice.then
    return seat, move
