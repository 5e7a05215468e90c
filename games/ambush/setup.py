"""Any position of Ambush as it stands on a table, and why some cannot arise."""

from collections.abc import Iterable
from functools import cache

from games.ambush.rules import State, free_sizes, stack_of
from games.ambush.scene import scene
from games.coasters import GRID, TILES
from games.errors import BadSetup
from games.layouts import Heap, Layout, Pick, Setup, Stack
from games.phrases import Who, say
from games.pyramids import FULL_RESERVE, SIZES, Reserve, opponent, restocked
from games.scene import Scene
from games.stocktaking import WON, by_seat, check_stock, in_hand, on_board, used

_PAID = tuple(
    Heap(f"paid{seat}", say("Paid by {who} to turn coasters", who=Who(seat)), seat)
    for seat in (1, 2)
)
_LOCKED = Pick(
    "locked",
    say("Locked by the last move"),
    (("", say("No coaster")), *((tile.key, tile.name) for tile in TILES)),
)


class AmbushSetup(Setup[State]):
    """Each turn uses one pyramid, so the hands and the mover follow from the rest."""

    grid = GRID
    has_stacks = True
    heaps = (*WON, *_PAID)
    picks = (_LOCKED,)
    note = say("The other pyramids are in hand. Each turn uses one, which tells whose turn it is.")

    def layout(self, state: State) -> Layout:
        squares = zip(GRID.names, state.board, strict=True)
        stacks = {name: Stack(stack.seat, stack.sizes) for name, stack in squares if stack}
        heaps = {heap.key: sizes for heap, sizes in zip(WON, state.captures, strict=True)}
        unpaid = in_hand(Layout(stacks, heaps), WON)
        for heap, before, after in zip(_PAID, unpaid, state.reserves, strict=True):
            heaps[heap.key] = tuple(
                size for size in SIZES for _ in range(before[size - 1] - after[size - 1])
            )
        return Layout(stacks, heaps, {_LOCKED.key: state.locked or ""})

    def state(self, layout: Layout) -> State:
        check_stock(layout, self.heaps)
        state = self._unchecked(layout)
        _check_turns(state)
        for seat in (1, 2):
            _check_trees(state, seat)
            self._check_order(layout, seat)
            if state.captures[seat - 1] and len(used(layout, WON, seat)) < 2:
                reason = say(
                    "It takes two pyramids to capture, and {who} has placed fewer", who=Who(seat)
                )
                raise BadSetup(reason)
        _check_last_move(state, layout)
        return state

    def scene(self, layout: Layout) -> Scene:
        # An impossible hand makes no trees, so it is drawn as one that does.
        state = self._unchecked(layout)
        first, second = (_as_trees(reserve) for reserve in state.reserves)
        return scene(state._replace(reserves=(first, second)))

    def _check_order(self, layout: Layout, seat: int) -> None:
        stacks = [stack.sizes for stack in layout.stacks.values() if stack.seat == seat]
        aside = used(layout._replace(stacks={}), self.heaps, seat)
        if not _can_build([*stacks, *((size,) for size in aside)]):
            reason = say(
                "{who} cannot have stacked pyramids in this order: a tree gives its small first,"
                " and its large last",
                who=Who(seat),
            )
            raise BadSetup(reason)

    def _unchecked(self, layout: Layout) -> State:
        stacks = {name: stack_of(*stack) for name, stack in layout.stacks.items()}
        return State(
            tuple(map(stacks.get, GRID.names)),
            in_hand(layout, self.heaps),
            by_seat(layout, WON),
            layout.picks.get(_LOCKED.key) or None,
        )


def _as_trees(reserve: Reserve) -> Reserve:
    smalls, mediums, larges = sorted(reserve)
    return smalls, mediums, larges


def _can_build(stacks: Iterable[tuple[int, ...]]) -> bool:
    """Whether the trees give their pyramids in some order that builds these, from the bottom."""

    @cache
    def can_finish(rest: tuple[tuple[int, ...], ...], reserve: Reserve) -> bool:
        return not rest or any(
            can_finish(
                tuple(sorted(filter(None, (*rest[:index], above, *rest[index + 1 :])))),
                restocked(reserve, size, -1),
            )
            for index, (size, above) in enumerate((each[0], each[1:]) for each in rest)
            if size in free_sizes(reserve)
        )

    return can_finish(tuple(sorted(stacks)), FULL_RESERVE)


def _check_turns(state: State) -> None:
    first, second = (sum(FULL_RESERVE) - sum(reserve) for reserve in state.reserves)
    if first - second not in (0, 1):
        reason = say(
            "Each turn uses a pyramid, so {starter} has used as many as {other} or one more,"
            " not {first} to {second}",
            starter=Who(1),
            other=Who(2),
            first=first,
            second=second,
        )
        raise BadSetup(reason)


def _check_trees(state: State, seat: int) -> None:
    smalls, mediums, larges = state.reserves[seat - 1]
    if smalls > mediums:
        reason = say(
            "{who} has used more mediums than smalls, but a tree's small comes off first",
            who=Who(seat),
        )
        raise BadSetup(reason)
    if mediums > larges:
        reason = say(
            "{who} has used more larges than mediums, but a tree's medium comes off first",
            who=Who(seat),
        )
        raise BadSetup(reason)


def _check_last_move(state: State, layout: Layout) -> None:
    last = opponent(state.mover)
    if state.locked and not state.played:
        raise BadSetup(say("No coaster is locked before the first move"))
    if state.locked and not by_seat(layout, _PAID)[last - 1]:
        reason = say(
            "{who} moved last and has paid no pyramid, so no coaster is locked",
            who=Who(last),
        )
        raise BadSetup(reason)
    if state.played and not state.locked and not on_board(layout, last):
        reason = say(
            "{who} moved last and has nothing on the board, so that move turned a coaster,"
            " which must be locked",
            who=Who(last),
        )
        raise BadSetup(reason)
