"""A model of people's habits, laid over games between bots. Every number in it is an assumption.

Each game is rated and on a live clock, so that every sign can see it. People judge by the lead
that the board shows, and the site by its own. At a larger table the opponents act as one.
"""

from itertools import count
from typing import NamedTuple

from icehouse.flags.measures import felt_lead
from icehouse.flags.signs import Showing, Timing

#: The site's presets, in seconds.
CLOCKS = ((180, 2), (300, 3), (600, 5), (900, 10))
#: How often an opponent stays for another game.
REMATCH = 0.35
#: On average, how often an opponent gives up in the first four rounds. Some do so far more.
QUITS, GUEST_QUITS = 0.03, 0.10
#: How many resign a game in which they are far behind, and the others play it out.
RESIGNERS = 0.6

_ids = count(1)


class Habits(NamedTuple):
    """Chances are for each game, and those of leaving and dropping vary from person to person."""

    #: That a fresh opponent is a brand-new guest, who is one of the weakest on offer.
    guests: float = 0.1
    #: Whether an event gives out the seats.
    is_assigned: bool = False
    #: Whether they pick the weakest opponents too.
    picks_weak: bool = False
    #: That they must go, at any moment. Two times in three they resign, and else just go.
    leaves: float = 0.03
    #: That their connection drops for good.
    drops: float = 0.02
    #: The usual share of their remaining time that a move takes, and its lognormal spread.
    pace: float = 1 / 30
    spread: float = 0.8
    #: What they do, and in what share of the games that allow it.
    abuse: str = ""
    share: float = 0


class Opponent(NamedTuple):
    ids: frozenset[int]
    script: object
    seat: int
    is_new: bool
    quits: float


class Pool:
    """The games of one level, by the levels that it met."""

    def __init__(self, scripts, game, level):
        self.seats = [
            (script, seat)
            for script in scripts
            if script.game == game
            for seat, each in enumerate(script.levels, 1)
            if each == level
        ]
        self.weak = sorted(self.seats, key=_strongest_rival)[: len(self.seats) // 3]
        self.wins = [each for each in self.seats if each[1] in each[0].winners]

    def again(self, opponent):
        """Games against the same levels."""
        met = sorted(opponent.script.levels)
        return [each for each in self.seats if sorted(each[0].levels) == met]


def _strongest_rival(sitting):
    script, seat = sitting
    return max(level for n, level in enumerate(script.levels, 1) if n != seat)


def career(habits, pool, rng, games):
    """A person's games in order, each with whether they really did abuse it."""
    habits = habits._replace(
        leaves=_varied(habits.leaves, rng),
        drops=_varied(habits.drops, rng),
        pace=habits.pace * rng.lognormvariate(0, 0.3),
    )
    opponent, accomplice = None, next(_ids)
    for number in range(games):
        abuse = habits.abuse if rng.random() < habits.share else ""
        if abuse in FIXED:
            yield _fixed(str(number), abuse, pool, accomplice, rng), True
        else:
            opponent = _meet(habits, pool, opponent, rng)
            yield _Game(habits, opponent, abuse, rng).play(str(number))


def _varied(mean, rng):
    return rng.betavariate(1.5, 1.5 * (1 - mean) / mean)


def _meet(habits, pool, last, rng):
    if last and not habits.is_assigned and rng.random() < REMATCH:
        script, seat = rng.choice(pool.again(last))
        return last._replace(script=script, seat=seat)
    is_new = rng.random() < habits.guests
    script, seat = rng.choice(pool.weak if is_new or habits.picks_weak else pool.seats)
    ids = frozenset(next(_ids) for _ in script.levels[1:])
    return Opponent(ids, script, seat, is_new, _varied(GUEST_QUITS if is_new else QUITS, rng))


#: Wins that are arranged: who loses them, and in which rounds that side resigns.
FIXED = {
    "one accomplice": ("one", (1, 4)),
    "a ring of accounts": ("ring", (1, 4)),
    "a patient accomplice": ("one", (3, 8)),
    "guests who resign at once": ("guests", (1, 2)),
    "guests who resign later": ("guests", (5, 10)),
    "guests who lose to the end": ("guests", None),
}


def _fixed(table_id, abuse, pool, accomplice, rng):
    who, rounds = FIXED[abuse]
    script, seat = rng.choice(pool.wins or pool.seats)
    ids = frozenset([accomplice if who == "one" else next(_ids)])
    met = {"won": True, "opponents": ids, "newcomers": ids if who == "guests" else frozenset()}
    last = rng.randint(*rounds) if rounds else float("inf")
    if moment := next((each for each in script.moments if each.round >= last), None):
        return Showing(table_id, moment.round, lead=moment.leads[seat], **met)
    return Showing(table_id, script.moments[-1].round, **met)


class _Game:
    """One game as a person goes through it."""

    def __init__(self, habits, opponent, abuse, rng):
        self.habits, self.opponent, self.abuse, self.rng = habits, opponent, abuse, rng
        self.allowed, self.increment = rng.choice(CLOCKS)
        self.left, self.moves, self.leads, self.has_abused = self.allowed, [], [], False
        #: The leads at which they, and the opponent, take the game to be decided.
        self.decided, self.their_decided = rng.randint(3, 6), rng.randint(3, 6)
        self.resigns, self.they_resign = rng.random() < RESIGNERS, rng.random() < RESIGNERS
        self.leaves_at, self.drops_at = self._when(habits.leaves), self._when(habits.drops)
        usual = Habits()
        self.they_go_at = self._when(usual.leaves + usual.drops)
        self.they_quit_in = rng.randint(1, 4) if rng.random() < opponent.quits else None

    def _when(self, chance):
        moments = len(self.opponent.script.moments)
        return self.rng.randrange(moments) if self.rng.random() < chance else moments

    def play(self, table_id):
        script, seat = self.opponent.script, self.opponent.seat
        for index, moment in enumerate(script.moments):
            if self._do_they_go(index, moment):
                return self._end(table_id, moment, won=True, lead=moment.leads[seat])
            if seat in moment.awaited and (how := self._move(index, moment)):
                ending = {"resigned": how == "resigns", "lead": self.leads[-1]}
                return self._end(table_id, moment, how, **ending)
        return self._end(table_id, moment, won=seat in script.winners)

    def _do_they_go(self, index, moment):
        is_beaten = moment.shown[self.opponent.seat] >= self.their_decided
        gives_up = self.they_resign and is_beaten and self.rng.random() < 0.15
        return gives_up or moment.round == self.they_quit_in or index >= self.they_go_at

    def _move(self, index, moment):
        """Returns how they left the game, if they did."""
        seat = self.opponent.seat
        seconds, how = self._choose(index, moment.shown[seat])
        if seconds >= self.left:
            seconds, how = self.left, "goes" if how == "goes" else "times out"
        self.left += self.increment - seconds
        self.moves.append((seconds, moment.shown[seat]))
        self.leads.append(felt_lead(moment.leads[seat], moment.shown[seat]))
        return how

    def _choose(self, index, shown):
        rng, habits = self.rng, self.habits
        usual = habits.pace * self.left + self.increment / 2
        # People think twice as long when they are behind.
        thought = usual * rng.lognormvariate(0, habits.spread) * (2 if shown < 0 else 1)
        if index >= self.drops_at:
            return self.left, "goes"
        if index >= self.leaves_at:
            return (thought, "resigns") if rng.random() < 2 / 3 else (self.left, "goes")
        if self.abuse == "resigns" and shown >= self.decided:
            self.has_abused = True
            return thought, "resigns"
        if shown > -self.decided:
            return thought, ""
        if self.abuse in STALLS:
            self.has_abused = True
            least, most, how = STALLS[self.abuse]
            return self.left * rng.uniform(least, most), how
        return thought, "resigns" if self.resigns and rng.random() < 0.3 else ""

    def _end(self, table_id, moment, how="", **ending):
        opponent, wait = self.opponent, None
        after_first = self.allowed + sum(self.increment - seconds for seconds, _ in self.moves[:1])
        timing = Timing(self.moves[1:], (after_first, self.increment), bool(how))
        if found := timing.long_wait():
            index, wait = found
            was_away = wait.is_last and how == "goes"
            wait = wait._replace(lead=self.leads[1 + index], was_away=was_away)
        is_new = opponent.is_new and not self.habits.is_assigned
        met = {"opponents": opponent.ids, "newcomers": opponent.ids if is_new else frozenset()}
        showing = Showing(table_id, moment.round, wait=wait, pace=timing.pace(), **met, **ending)
        return showing, self.has_abused


#: The least and the most of their remaining time that a staller takes for a move, and what then.
STALLS = {
    "times out": (1, 1, ""),
    "closes the tab": (1, 1, "goes"),
    "waits, then resigns": (0.3, 0.95, "resigns"),
    "moves at the last moment": (0.85, 0.98, ""),
    "drags out every move": (0.15, 0.35, ""),
}
