"""The hard level: a search for orders that stay good even if the others guess the odds.

Whatever is predictable gets burnt, so the answer is a mix of orders. It is found by regret
matching: every seat draws an order from its mix, then shifts the mix towards the orders that
would have done better against that draw. The rules themselves play out each round that is tried.
"""

from random import Random

from games.antshouse.bot.candidates import candidates
from games.antshouse.bot.habits import medium_order
from games.antshouse.bot.prospects import Chances, chances
from games.antshouse.round import Round
from games.antshouse.state import Order, State
from games.bots.core import TimeUp

# By then the mixes have settled, and more time would only keep the other players waiting.
_MOST_DRAWS = 2000
_TRIES_A_POLL = 16
# An order played less than this share as often as the favourite is dropped from the answer.
_TRACE = 0.15
# How often another seat is taken to play as the medium level does, whatever its mix says.
_HABIT = 0.4


class _Mix:
    """One seat's orders, with how much it regrets not having played each."""

    def __init__(self, orders: list[Order]) -> None:
        self.orders = orders
        self._odds = [1.0] + [0.0] * (len(orders) - 1)
        self._average = list(self._odds)
        self._regrets = [0.0] * len(orders)

    def draw(self, rng: Random) -> Order:
        return rng.choices(self.orders, self._odds)[0]

    def settle(self, rng: Random) -> Order:
        """Draw from the average of the mixes so far, without the traces of early mistakes."""
        least = _TRACE * max(self._average)
        return rng.choices(self.orders, [odds * (odds >= least) for odds in self._average])[0]

    def learn(self, payoffs: list[float], weight: int) -> None:
        expected = sum(odds * payoff for odds, payoff in zip(self._odds, payoffs, strict=True))
        self._regrets = [
            max(0.0, regret + payoff - expected)
            for regret, payoff in zip(self._regrets, payoffs, strict=True)
        ]
        if total := sum(self._regrets):
            self._odds = [regret / total for regret in self._regrets]
        self._average = [
            past + weight * odds for past, odds in zip(self._average, self._odds, strict=True)
        ]


class Search:
    """One decision's worth of thought, which remembers what it has tried."""

    def __init__(self, state: State, rng: Random) -> None:
        self._state = state
        self._rng = rng
        self._judged: dict[State, Chances] = {}
        self._tried: dict[tuple[Order, ...], Chances] = {}

    def order(self, seat: int, time_up: TimeUp) -> Order:
        """An order drawn from the best mix that was found in the time."""
        mixes = {each: _Mix(candidates(self._state, each)) for each in self._state.awaited}
        for number in range(1, _MOST_DRAWS + 1):
            drawn = {each: mix.draw(self._rng) for each, mix in mixes.items()}
            for each, mix in mixes.items():
                against = self._by_habit(drawn) if each == seat else drawn
                payoffs = self._payoffs(each, mix.orders, against, time_up)
                if payoffs is None:
                    return mixes[seat].settle(self._rng)
                # Later draws are made against better mixes, so they weigh more.
                mix.learn(payoffs, weight=number)
        return mixes[seat].settle(self._rng)

    def pick(self, seat: int) -> int:
        """The best square for a new ant, or for one that is pushed or washed away."""
        prospects = self._picks(self._state)
        squares = list(prospects)
        self._rng.shuffle(squares)
        return max(squares, key=lambda square: prospects[square][seat])

    def _by_habit(self, drawn: dict[int, Order]) -> dict[int, Order]:
        """A draw in which some seats do the obvious thing instead, as people often will."""
        return {
            seat: medium_order(self._state, seat, self._rng)
            if self._rng.random() < _HABIT
            else order
            for seat, order in drawn.items()
        }

    def _payoffs(
        self, seat: int, orders: list[Order], against: dict[int, Order], time_up: TimeUp
    ) -> list[float] | None:
        """What each of a seat's orders would bring it, or `None` if time runs out."""
        payoffs = []
        for number, order in enumerate(orders):
            if number % _TRIES_A_POLL == 0 and time_up():
                return None
            payoffs.append(self._try(against | {seat: order})[seat])
        return payoffs

    def _try(self, orders: dict[int, Order]) -> Chances:
        key = tuple(orders.values())
        if (known := self._tried.get(key)) is None:
            play = Round(self._state, quiet=True)
            play.reveal(orders)
            known = self._tried[key] = self._judge(play.state())
        return known

    def _judge(self, state: State) -> Chances:
        """The chances once the round is over, with duels as fair lots and pushes well chosen."""
        if (known := self._judged.get(state)) is None:
            if state.phase in ("collision", "conflict"):
                known = self._duel(state)
            elif state.phase in ("push", "wash"):
                known = max(self._picks(state).values(), key=lambda each: each[state.awaited[0]])
            else:
                known = chances(state)
            self._judged[state] = known
        return known

    def _duel(self, state: State) -> Chances:
        endings = []
        for winner in state.awaited:
            play = Round(state, quiet=True)
            play.throw({seat: "paper" if seat == winner else "rock" for seat in state.awaited})
            endings.append(self._judge(play.state()))
        return {
            seat: sum(each[seat] for each in endings) / len(endings) for seat in state.remaining
        }

    def _picks(self, state: State) -> dict[int, Chances]:
        prospects = {}
        for square in Round(state).offered():
            play = Round(state, quiet=True)
            play.pick(square)
            prospects[square] = self._judge(play.state())
        return prospects
