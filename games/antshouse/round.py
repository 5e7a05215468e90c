"""The order of a round. Each part runs on into the next, until some seat has to decide."""

from collections.abc import Mapping

from games.antshouse import duel_story, duels, story, weapons
from games.antshouse.course import GOALS, HOMES
from games.antshouse.pavement import Pavement
from games.antshouse.state import CONE, GLASS, GRID, LAST_ROUND, WATER, Aim, Order, Phase, State


def arming_order(state: State) -> tuple[int, ...]:
    """The seats that are asked for an open weapon this round, in the order in which they are."""
    return tuple(seat for seat in _round_the_table(state) if _can_arm(state, seat))


def _round_the_table(state: State) -> list[int]:
    seats = len(state.arsenals)
    return [(state.round - 1 + place) % seats + 1 for place in range(seats)]


def _can_arm(state: State, seat: int) -> bool:
    return seat in state.remaining and any(state.arsenals[seat - 1])


class Round:
    """Takes the decision that a state waits for, and plays on to the next one."""

    def __init__(self, state: State, *, quiet: bool = False) -> None:
        self.pavement = Pavement(state, quiet=quiet)
        self.phase = state.phase
        self.awaited = state.awaited
        self._type = type(state)
        self._ordering: Phase = "steps" if state.weapons_are_open else "orders"
        self._route = state.route
        self._start = state.start
        self._remaining = state.remaining
        self._number = state.round
        self._aimed = list(state.aimed)
        self._splashed = state.splashed
        self._winners = state.winners

    def state(self) -> State:
        """Where the game now stands."""
        pavement = self.pavement
        return self._type(
            self._route,
            self._start,
            pavement.arsenals,
            self._remaining,
            self._number,
            self.phase,
            self.awaited,
            tuple(sorted(pavement.ants.items())),
            pavement.laden,
            tuple(sorted(pavement.cones.items())),
            tuple(self._aimed),
            self._splashed,
            self._winners,
        )

    def bring_ants(self, after: int = 0) -> None:
        """Give a new ant to each seat past `after` that lacks one, then call for orders."""
        pavement = self.pavement
        for seat in self._remaining:
            if seat <= after or seat in pavement.ants:
                continue
            squares = pavement.free(HOMES[self._start][seat])
            if len(squares) > 1:
                return self._wait("ant", (seat,))
            if squares:
                self._set_down(seat, squares[0])
            else:
                pavement.tell(story.no_room, seat)
        return self._wait(self._ordering, self._remaining)

    def fix_steps(self) -> None:
        """The steps are all in, and stay secret: call for the first open weapon."""
        self.pavement.tell(story.steps_fixed)
        self._wait("weapons", arming_order(self.state())[:1])

    def arm(self, aim: Aim | None) -> None:
        """Take the awaited seat's open weapon, or its pass."""
        (seat,) = self.awaited
        self.pavement.tell(story.armed, seat, aim)
        if aim:
            self._aimed = sorted((*self._aimed, aim))
        self._ask_after(seat)

    def show_steps(self, steps: Mapping[int, int | None]) -> None:
        """Carry out the fixed steps, with the weapons that were set down."""
        aims = {aim.seat: aim for aim in self._aimed}
        self.reveal({seat: Order(step, aims.get(seat)) for seat, step in steps.items()})

    def reveal(self, orders: Mapping[int, Order]) -> None:
        """Carry out every seat's order."""
        pavement = self.pavement
        pavement.tell(story.orders, self._number, orders)
        self._aimed = sorted(order.aim for order in orders.values() if order.aim)
        stuck = [seat for seat in sorted(pavement.ants) if orders[seat].step is None]
        origins = {
            seat: pavement.move(seat, order.step)
            for seat, order in orders.items()
            if order.step is not None
        }
        if origins:
            pavement.tell(story.steps, origins)
        for seat in stuck:
            pavement.tell(story.starved, seat, pavement.remove(seat))
        self._settle_collisions()

    def throw(self, throws: Mapping[int, duels.Throw]) -> None:
        """Play one throw of the duel."""
        survivors = duels.survivors(throws)
        stakes = self._stakes()
        self.pavement.tell(duel_story.throws, throws, stakes)
        self.pavement.tell(duel_story.verdict, throws, survivors, stakes)
        self._duel_on(survivors)

    def offered(self) -> list[int]:
        """The free squares among which the awaited seat is picking."""
        (seat,) = self.awaited
        if self.phase == "ant":
            return self.pavement.free(HOMES[self._start][seat])
        return self.pavement.free(GRID.beside[self.pavement.ants[self.subject()]])

    def subject(self) -> int:
        """The seat whose ant the awaited seat is setting down, pushing or washing away."""
        (seat,) = self.awaited
        if self.phase == "push":
            return self.pavement.displaced(seat)[0]
        if self.phase == "wash":
            return self.pavement.seats_on(self._aim_of(seat).square)[0]
        return seat

    def pick(self, square: int) -> None:
        """Take the awaited seat's choice among the squares on offer."""
        (seat,) = self.awaited
        subject = self.subject()
        if self.phase == "ant":
            self._set_down(seat, square)
            self.bring_ants(after=seat)
        elif self.phase == "push":
            self._push(seat, subject, square)
            self._push_losers(seat)
        else:
            self._wash(self._aim_of(seat), subject, square)
            self._use_weapons()

    def leave(self, seats: frozenset[int]) -> bool:
        """Go on without some seats, and say whether the same decision is still open."""
        subject = self.subject() if self.phase in ("push", "wash") else None
        self._remaining = tuple(seat for seat in self._remaining if seat not in seats)
        self._aimed = [aim for aim in self._aimed if aim.seat not in seats]
        for seat in sorted(seats & self.pavement.ants.keys()):
            self.pavement.tell(story.ant_left, seat, self.pavement.remove(seat))

        staying = tuple(seat for seat in self.awaited if seat not in seats)
        if not staying:
            self._drop_decision()
        elif self.phase in ("collision", "conflict") and len(staying) == 1:
            self.pavement.tell(duel_story.walkover, staying[0])
            self._duel_on(staying)
        elif subject in seats and self.phase == "push":
            self._push_losers(staying[0])
        elif subject in seats:
            self._finish_water(self._aim_of(staying[0]), worked=self._splashed)
            self._use_weapons()
        else:
            self.awaited = staying
            return True
        return False

    def _drop_decision(self) -> None:
        self._splashed = False
        if self.phase == "ant":
            self.bring_ants(after=self.awaited[0])
        elif self.phase == "weapons":
            self._ask_after(self.awaited[0])
        else:
            self._settle_collisions()

    def _ask_after(self, asked: int) -> None:
        """Call for the next open weapon. With nobody left to ask, the steps are due."""
        state = self.state()
        seats = _round_the_table(state)
        later = tuple(seat for seat in seats[seats.index(asked) + 1 :] if _can_arm(state, seat))
        self._wait("weapons", later[:1])

    def _wait(self, phase: Phase, seats: tuple[int, ...]) -> None:
        self.phase, self.awaited = phase, seats

    def _set_down(self, seat: int, square: int) -> None:
        self.pavement.ants[seat] = square
        self.pavement.tell(story.new_ant, seat)

    def _stakes(self) -> dict[int, int]:
        """The square that each seat in the duel is fighting over."""
        if self.phase == "collision":
            return {seat: self.pavement.ants[seat] for seat in self.awaited}
        return {seat: self._aim_of(seat).square for seat in self.awaited}

    def _duel_on(self, seats: tuple[int, ...]) -> None:
        if len(seats) > 1:
            self.awaited = seats
        elif self.phase == "collision":
            self._push_losers(seats[0])
        elif self._carry_out(self._aim_of(seats[0])):
            self._use_weapons()

    def _settle_collisions(self) -> None:
        square = self.pavement.collision()
        if square is None:
            self._use_weapons()
        else:
            self.pavement.tell(duel_story.collision, square)
            self._wait("collision", self.pavement.seats_on(square))

    def _push_losers(self, winner: int) -> None:
        pavement = self.pavement
        for loser in pavement.displaced(winner):
            squares = pavement.free(GRID.beside[pavement.ants[loser]])
            if len(squares) > 1:
                return self._wait("push", (winner,))
            if squares:
                self._push(winner, loser, squares[0])
            else:
                pavement.tell(duel_story.crowded_out, loser, pavement.remove(loser))
        return self._settle_collisions()

    def _push(self, winner: int, loser: int, square: int) -> None:
        self.pavement.tell(duel_story.pushed, winner, loser, self.pavement.move(loser, square))

    def _aim_of(self, seat: int) -> Aim:
        return next(aim for aim in self._aimed if aim.seat == seat)

    def _use_weapons(self) -> None:
        while self._aimed:
            line = weapons.next_in_line(self.pavement, self._aimed)
            if len(line) > 1:
                self.pavement.tell(duel_story.conflict, line)
                return self._wait("conflict", tuple(aim.seat for aim in line))
            if not self._carry_out(line[0]):
                return None
        return self._judge_goals()

    def _carry_out(self, aim: Aim) -> bool:
        """Use a weapon, and say whether it is done or waits for its thrower."""
        if aim.weapon == CONE:
            weapons.drop_cone(self.pavement, aim)
        elif aim.weapon == GLASS:
            weapons.focus_glass(self.pavement, aim)
        else:
            return self._pour_water(aim)
        self._aimed.remove(aim)
        return True

    def _pour_water(self, aim: Aim) -> bool:
        pavement = self.pavement
        self._splashed = weapons.splash(pavement, aim)
        for seat in pavement.seats_on(aim.square):
            squares = pavement.free(GRID.beside[aim.square])
            if len(squares) > 1:
                pavement.tell(story.direct_hit, aim, seat)
                self._wait("wash", (aim.seat,))
                return False
            if squares:
                self._wash(aim, seat, squares[0])
                return True
            pavement.tell(story.hit_blocked, aim, seat)
        self._finish_water(aim, worked=self._splashed)
        return True

    def _wash(self, aim: Aim, seat: int, square: int) -> None:
        self.pavement.tell(story.washed, aim, seat, self.pavement.move(seat, square))
        self._finish_water(aim, worked=True)

    def _finish_water(self, aim: Aim, *, worked: bool) -> None:
        self._aimed.remove(aim)
        self._splashed = False
        if worked:
            self.pavement.restock(aim.seat, WATER, -1)
        else:
            self.pavement.tell(story.water_missed, aim)

    def _judge_goals(self) -> None:
        pavement = self.pavement
        one_way = self._route == "one-way"
        for seat, square in sorted(pavement.ants.items()):
            if seat not in pavement.laden and square in GOALS[self._start][seat]:
                pavement.laden |= {seat}
                pavement.tell(story.loaded, seat)
            if seat in pavement.laden and (one_way or square in HOMES[self._start][seat]):
                self._winners += (seat,)
                pavement.tell(story.finished, seat, one_way)
        if self._winners:
            self._wait("over", ())
        elif self._number == LAST_ROUND:
            pavement.tell(story.out_of_rounds)
            self._wait("over", ())
        else:
            self._number += 1
            self.bring_ants()
