"""An evening at a site, with a page of every live kind and a change of every kind to show on it."""

import re
from random import Random

from icehouse.clubs.presenters.standings import ROWS_A_PAGE

NAMES = ("Olga", "Ann", "Bob", "Cy")
_SLOW_CUP = {"format": "knockout", "clock": "days", "days": 7, "description": "No hurry"}


class Evening:
    """`new_visitor` makes something with `get` and `post`, as a browser with scripts off.

    Olga organises a club and its event, in which Ann plays Bob. Those two also have a rated game of
    Ambush and a casual one, and play Antshouse with Cy. Ann runs a Swiss that is too large
    for one page, and plays in it. Bob has a cup that is yet to start.
    """

    def __init__(self, new_visitor, admin, seed):
        self.rng, self.admin = Random(seed), admin
        self.people = {name: new_visitor() for name in NAMES}
        self.olga, self.ann, self.bob, self.cy = self.people.values()
        self.dee = new_visitor()
        self.event = _went(self.olga.post("/events/new", name="Olga", clock="days", days=7))
        self.club = self._find(self.olga, self.event, r"/c/\w+")
        for name in NAMES[1:3]:
            self._enter(name)
        self.rated = self._table("ambush", rated="on", pace="days", days=7)
        self.casual = self._table("ambush")
        self.planned = self._table("ambush", pace="days", days=7)
        self.antshouse = self._table("antshouse", seats=3)
        self.open = _went(self.ann.post("/new/quicksand", listed="on", open_to_anyone="on", seat=1))
        self._featured = _went(self.cy.post(f"/analysis/ambush/save?from={self.casual[3:]}"))
        self._voice, self._wall, self._on_the_wall = self._commentated_event(new_visitor)
        self.swiss = self._large_swiss(new_visitor)
        self.cup = _went(self.bob.post("/events/new", kind="cup", plays="on"))
        self._swiss_club = self._find(self.ann, self.swiss, r"/c/\w+")
        self._player = self._find(self.ann, self.swiss, r"\?player=\d+")
        self.coming = _went(self.ann.post("/events/new", name="Ann", clock="days", days=7))
        self._public = self._find(self.ann, self.coming, r"/c/\w+")
        self.ann.post(self._public, action="public")
        self._invite = self._find(self.ann, self.swiss, rf"{self.swiss}/join/\w+")
        self.study = _went(self.olga.post(f"/analysis/ambush/save?from={self.casual[3:]}"))

    def pages(self):
        """Who has which page open."""
        return [
            (self.olga, self.club),
            (self.olga, f"{self.club}/season"),
            (self.ann, f"{self._swiss_club}/season"),
            (self.olga, self.event),
            (self.olga, f"{self.event}/wall"),
            (self.bob, f"{self.swiss}/wall"),
            (self._voice, self._wall),
            (self.ann, f"{self.swiss}{self._player}&games=2"),
            (self.olga, self._invite),
            (self.bob, self.cup),
            (self.olga, self.casual),
            (self.cy, self.study),
            (self.ann, f"/replay/{self.planned[3:]}/4"),
            (self.ann, self.rated),
            (self.ann, "/games"),
            (self.cy, self.antshouse),
            (self.cy, "/lobby"),
            (self.cy, "/games"),
            (self.admin, f"/admin/tables/table/{self.antshouse[3:]}/change/"),
        ]

    def changes(self):
        """In a random order, with moves between them."""
        olga, ann, bob, club, event = self.olga, self.ann, self.bob, self.club, self.event
        stories = [
            [
                ("an invite is replaced", lambda: olga.post(club, action="invite:0")),
                ("someone enters", lambda: self._enter("Cy")),
                ("the event starts", lambda: olga.post(event, action="start")),
                ("an entrant withdraws", lambda: bob.post(event, action="withdraw")),
                ("a member is removed", lambda: olga.post(club, action=self._removal_of(self.cy))),
            ],
            [
                ("a line is said", lambda: self._say(bob, "Hello")),
                ("its author is blocked", lambda: olga.post(f"{self._page_of(bob)}/block")),
            ],
            [
                ("a draw is offered", lambda: bob.post(self.rated, action="offer:draw")),
                ("a rated game ends", lambda: bob.post(self.rated, action="resign")),
                ("a player goes over it", lambda: bob.post(f"{self.rated}/together")),
                ("a rematch is offered", lambda: bob.post(self.rated, action="offer:rematch")),
                ("it is annulled", lambda: self._annul("annul")),
                ("it is restored", lambda: self._annul("restore")),
            ],
            [
                ("a guest joins the club", self._newcomer_joins),
                ("they chat", lambda: self._say(self.dee, "Hi")),
                ("they delete themselves", lambda: self.dee.post("/account/delete")),
            ],
            [
                ("a game of the Swiss ends", self._resign_in_swiss),
                ("its result is corrected", self._correct_in_swiss),
            ],
            [
                ("a cup gains an entrant", self._enter_cup),
                ("its settings change", lambda: bob.post(f"{self.cup}/settings", **_SLOW_CUP)),
                ("it starts", lambda: bob.post(self.cup, action="start")),
                ("it is ended", lambda: bob.post(self.cup, action="finish")),
            ],
            [
                ("a club is described", lambda: olga.post(f"{club}/describe", description="Hi")),
                ("an event is renamed", lambda: olga.post(f"{event}/settings", title="Winter")),
            ],
            [
                ("a banner is put up", lambda: self._announce("banner", text="Back soon")),
                ("it is removed", lambda: self._announce("remove")),
            ],
            [
                ("a phrase is said", lambda: ann.post(club, action="say:hello")),
                ("only phrases are allowed", lambda: olga.post(club, action="chat:phrases")),
                ("chat is on again", lambda: olga.post(club, action="chat:on")),
            ],
            [
                (
                    "spectators are hushed",
                    lambda: ann.post(self.casual, action="spectators-chat:off"),
                )
            ],
            [
                ("an event is left out", lambda: self._count("uncount")),
                ("it is counted again", lambda: self._count("count")),
            ],
            [
                ("a move is marked", lambda: olga.post(self.study, action="mark:!")),
                ("it gets a comment", lambda: olga.post(self.study, action="comment", text="Hm")),
                (
                    "the study is renamed",
                    lambda: olga.post(f"{self.study}/manage", action="rename", title="Live"),
                ),
            ],
            [("a slow game moves on", lambda: self.move(self.planned))],
            [("the club turns public", lambda: olga.post(club, action="public"))],
            [
                (
                    "a listed event's club turns private",
                    lambda: ann.post(self._public, action="private"),
                )
            ],
            [("an admin renames the club", self._rename_club)],
            [("an admin renames a player", self._rename_bob)],
            [
                ("a commentary is featured", self._feature),
                ("it is renamed", lambda: self._manage(action="rename", title="Corners")),
                ("it is deleted", lambda: self._manage(action="delete")),
            ],
            [("a commentary leaves a wall", self._unfeature)],
            [("a seat resigns Antshouse", lambda: bob.post(self.antshouse, action="resign"))],
            [("a player chats", lambda: ann.post(self.antshouse, action="chat", text="Oh"))],
            [("an open seat is taken", lambda: self.cy.post(f"{self.open}/join", name="Cy"))],
        ]
        while stories:
            yield self.rng.choice(stories).pop(0)
            stories = [story for story in stories if story]
            if self.rng.random() < 0.4:
                yield "a move", lambda: self.move(self.rng.choice([self.casual, self.antshouse]))

    def move(self, table):
        seen = self.olga.get(f"/api/v1/tables/{table[3:]}?legal=1").json()
        for seat in seen["waiting"][:1]:
            move = self.rng.choice(seen["position"]["legal"][str(seat)])
            self.people[NAMES[seat]].post(table, turn=seen["turn"], move=move)

    def _table(self, game, seats=2, **terms):
        table = _went(self.ann.post(f"/new/{game}", seat=1, seats=seats, listed="on", **terms))
        invite = self._find(self.ann, table, r"/join/[\w/-]+")
        for name in NAMES[2 : seats + 1]:
            self.people[name].post(invite, name=name)
        for _ in range(2 * seats):
            self.move(table)
        return table

    def _large_swiss(self, new_visitor):
        terms = {"format": "swiss", "rounds": 3, "clock": "days", "days": 7}
        event = _went(self.ann.post("/events/new", name="Ann", **terms))
        invite = self._find(self.ann, event, rf"{event}/\w+/\w{{24}}")
        self.ann.post(event, action="enter")
        self.bob.post(invite, name="Bob")
        for number in range(ROWS_A_PAGE):
            new_visitor().post(invite, name=f"Guest {number}")
        self.ann.post(event, action="start")
        return event

    def _resign_in_swiss(self):
        own = self._find(self.ann, self.swiss, r'(?s)id="own".*?/t/\w+')
        self.ann.post(own[own.rindex("/t/") :], action="resign")

    def _correct_in_swiss(self):
        action = self._find(self.ann, f"{self.swiss}/organise", r"correct:\d+:dd")
        self.ann.post(self.swiss, action=action)

    def _commentated_event(self, new_visitor):
        """Its organiser, its wall, and the study that is featured there."""
        voice = new_visitor()
        event = _went(voice.post("/events/new", name="Vic", clock="none"))
        invite = self._find(voice, event, rf"{event}/\w+/\w{{24}}")
        for name in "Wes", "Xia":
            new_visitor().post(invite, name=name)
        voice.post(event, action="start")
        table = self._find(voice, f"{event}/wall", r"/t/\w+")
        study = _went(voice.post(f"/analysis/ambush/save?from={table[3:]}"))
        voice.post(f"{study}/feature", action="feature")
        return voice, f"{event}/wall", study

    def _unfeature(self):
        self._voice.post(f"{self._on_the_wall}/feature", action="unfeature")

    def _feature(self):
        self.ann.post(f"{self._featured}/feature", action="feature")

    def _manage(self, **fields):
        self.cy.post(f"{self._featured}/manage", **fields)

    def _count(self, verb):
        self.olga.post(f"{self.club}/season", action=f"{verb}:{self.event[3:]}")

    def _enter(self, name):
        invite = self._find(self.olga, self.event, rf"{self.event}/\w+/\w{{24}}")
        self.people[name].post(invite, name=name)

    def _enter_cup(self):
        self.olga.post(self._find(self.bob, self.cup, rf"{self.cup}/join/\w+"), name="Olga")

    def _say(self, visitor, text):
        self.olga.post(self.club, action="chat:on")  # Another story may have left only phrases.
        visitor.post(self.club, action="chat", text=text)

    def _newcomer_joins(self):
        self.dee.post(self._find(self.olga, self.club, rf"{self.club}/join/\w+"), name="Dee")

    def _removal_of(self, visitor):
        return f"remove:{self._page_of(visitor)[3:]}"

    def _page_of(self, visitor):
        return self._find(visitor, "/account", r"/p/\w+")

    def _rename_bob(self):
        person = self._find(self.admin, "/admin/people/person/?q=Bob", r"/admin/people/person/\d+/")
        self.admin.post(f"{person}moderate/rename/", name="Robert", reason="Asked")

    def _annul(self, act):
        self.admin.post(f"/admin/{act}/?tables={self.rated[3:]}", reason="Thrown")

    def _announce(self, action, **fields):
        self.admin.post("/admin/announcements/", action=action, time_zone="UTC", **fields)

    def _rename_club(self):
        address = f"/admin/clubs/club/{self.club[3:]}/rename/"
        self.admin.post(address, name="Pyramids", reason="Asked")

    @staticmethod
    def _find(visitor, path, pattern):
        return re.search(pattern, visitor.get(path).text)[0]


def _went(answer):
    return answer.headers["Location"]
