"""Events that stand still at each stage of an evening, for looking at their walls."""

from itertools import cycle, islice
from random import Random

from django.db import transaction
from django.db.models import F

from icehouse.clubs.models import Entrant, Event, Format, Member
from icehouse.clubs.selectors import find_event
from icehouse.clubs.services import clubs, events, planning, rounds
from icehouse.clubs.terms import Terms
from icehouse.people.guests import new_guest
from icehouse.people.models import NAME_LENGTH
from icehouse.study.studies import featuring
from icehouse.tables.clock import TimeControl
from icehouse.tables.selectors import find_table
from icehouse.tables.services import endings, moves
from tests.rivals.games import client_of
from tests.support.studies import comment, study_of

_HOUR = 3_600_000
_CLOCK = TimeControl(_HOUR, 5000)
_AMBUSH, _QUICKSAND = Terms("ambush", clock=_CLOCK), Terms("quicksand", clock=_CLOCK)
_ANTSHOUSE = Terms("antshouse", 4, clock=_CLOCK)
PLANS = {
    "night": {"programme": [_AMBUSH, _ANTSHOUSE, _QUICKSAND], "format": Format.SWISS, "rounds": 3},
    "party": {
        "programme": [_ANTSHOUSE, _AMBUSH],
        "format": Format.SWISS,
        "rounds": 9,
        "playoff": 4,
    },
    "cup": {"programme": [_QUICKSAND], "format": Format.KNOCKOUT},
}
_LONG = "Małgorzata Wiśniewska-Brzęczyszczykiewicz"
_NAMES = ["Olga", _LONG, "Jean-Baptiste", "Bob", "Maximilian von Hohenberg", "Zoé", "Priya Raman"]
_TITLE = "Les vendredis des pyramides de la médiathèque Émile-Zola 2027"[:60]


class Evening:
    """An event of `size` entrants, whose rounds start only when it is told."""

    def __init__(self, kind, size, *, is_long=False):
        names = islice(cycle([_LONG] if is_long else _NAMES), size)
        self.people = [
            new_guest(f"{name[: NAME_LENGTH - 4]} {n + 100}" if n >= 7 or is_long else name[:40])
            for n, name in enumerate(names)
        ]
        self.organiser, self._rng = self.people[0], Random(size)
        club = clubs.make_club(self.organiser, "Pyramids")
        Member.objects.bulk_create(Member(club=club, person=each) for each in self.people[1:])
        title, about = (_TITLE, "Bring a phone. " * 100) if is_long else ("Friday night", "")
        plan = planning.EventPlan(title, first_move_seconds=3600, description=about, **PLANS[kind])
        self.id = planning.make_event(club.id, self.organiser, plan).id
        Entrant.objects.bulk_create(Entrant(event_id=self.id, person=each) for each in self.people)

    @property
    def event(self):
        return find_event(self.id)

    @property
    def running(self):
        return [find_table(each.table_id) for each in self.event.pairings.running().order_by("pk")]

    def start(self):
        events.start(self.id, self.organiser)

    def move(self, table, turns):
        for _turn in range(turns):
            for seat in table.waiting:
                move = self._rng.choice(table.position.as_json([seat])["legal"][str(seat)])
                table = moves.play(table.id, table.seating[seat].person_id, table.turn, move)

    def finish(self, tables):
        """Whoever entered last at each of them wins."""
        for table in tables:
            if not table.is_under_way:
                self.move(table, table.position.seats)
            for person_id in sorted(seat.person_id for seat in table.seating.values())[:-1]:
                endings.resign(table.id, person_id)
        rounds.advance(self.id)

    def commentate(self):
        """At the last table, with the longest comment, which readers can already see."""
        table, voice = self.running[-1], new_guest("Voice")
        self.move(table, 6)
        study = study_of(table.id, voice)
        comment(study, voice, "W" * 30 + " Blue must not wait here. " * 70, arrow=("b2", "e5"))
        featuring.feature(study, self.organiser, is_featured=True)
        self.move(find_table(table.id), 2)

    def finish_round(self):
        while self.running:
            self.finish(self.running)

    def next_round(self):
        Event.objects.filter(pk=self.id).update(countdown_end=0)
        rounds.advance(self.id)

    def reach(self, stage):
        if stage == "open":
            return
        self.start()
        if stage == "level":
            events.finish(self.id, self.organiser)
        elif stage == "playing":
            for table in self.running[-3:]:
                self.move(table, 8)
            self.finish(self.running[1:3])
        elif stage == "commentary":
            self.commentate()
        elif stage == "last":
            self.finish(self.running[1:])
        elif stage == "paused":
            events.pause(self.id, self.organiser, True)
            self.finish(self.running)
        elif stage == "over":
            while self.event.status != "over":
                self.finish_round()
                self.next_round()
        else:  # Between rounds: "after-2" follows the second.
            self.rest_after(int(stage.removeprefix("after-")))

    def rest_after(self, number):
        for _round in range(number - 1):
            self.finish_round()
            self.next_round()
        self.finish_round()
        Event.objects.filter(pk=self.id).update(countdown_end=F("countdown_end") + _HOUR)


@transaction.atomic
def scenes(wanted):
    """For each `(kind, size, stage, is_long)`: its wall, and its organiser's cookies."""
    made = []
    for kind, size, stage, is_long in wanted:
        (evening := Evening(kind, size, is_long=is_long)).reach(stage)
        cookies = client_of(evening.organiser).cookies
        made.append((f"/e/{evening.id}/wall", {name: each.value for name, each in cookies.items()}))
    return made
