"""Any position of Quicksand as it stands on a table, and why some cannot arise."""

from games.coasters import GRID
from games.errors import BadSetup
from games.layouts import Count, Layout, Pick, Setup, Stack
from games.phrases import Who, colour, say
from games.pyramids import LARGE, opponent
from games.quicksand.rules import QUIET_LIMIT, WINNING_SCORE, Pyramid, State
from games.quicksand.scene import scene
from games.scene import Scene
from games.stocktaking import WON, by_seat, check_stock, in_hand, on_board, used

_MOVER = Pick("mover", say("Whose turn it is"), (("1", colour(1)), ("2", colour(2))))
_QUIET = Count("quiet", say("Turns since the last capture"), QUIET_LIMIT)
# A table does not show how long its game has lasted, and no rule asks.
_PLAYED = Count("played", None, 9999)


class QuicksandSetup(Setup[State]):
    """A pyramid that is neither on the board nor captured is in hand."""

    grid = GRID
    heaps = WON
    picks = (_MOVER,)
    counts = (_QUIET, _PLAYED)
    note = say("The other pyramids are in hand.")

    def layout(self, state: State) -> Layout:
        squares = zip(GRID.names, state.board, strict=True)
        layout = Layout(
            {name: Stack(pyramid.seat, (pyramid.size,)) for name, pyramid in squares if pyramid},
            {heap.key: sizes for heap, sizes in zip(WON, state.captures, strict=True)},
            {_MOVER.key: str(state.mover)},
            {_QUIET.key: state.quiet},
        )
        if _played(layout) == state.played:
            return layout
        return layout._replace(counts={**layout.counts, _PLAYED.key: state.played})

    def state(self, layout: Layout) -> State:
        for square, stack in layout.stacks.items():
            if len(stack.sizes) > 1:
                reason = say("Pyramids do not stack in this game, as on {square}", square=square)
                raise BadSetup(reason)
        check_stock(layout, WON)
        state = _unchecked(layout)
        if state._replace(played=0) == State() and state.mover == 1:
            return State()
        _check_movers(state, layout)
        _check_scores(state)
        return state

    def scene(self, layout: Layout) -> Scene:
        return scene(_unchecked(layout))


def _unchecked(layout: Layout) -> State:
    pyramids = {name: Pyramid(seat, sizes[-1]) for name, (seat, sizes) in layout.stacks.items()}
    return State(
        tuple(map(pyramids.get, GRID.names)),
        in_hand(layout, WON),
        by_seat(layout, WON),
        _played(layout),
        layout.counts.get(_QUIET.key, 0),
    )


def _played(layout: Layout) -> int:
    """The number given, raised to the fewest turns that fit the pyramids and the mover."""
    placing = (2 * len(used(layout, WON, seat)) - seat % 2 for seat in (1, 2))
    least = max([*placing, *layout.counts.values()])
    return least + (least % 2 + 1 != int(layout.picks.get(_MOVER.key, 1)))


def _check_movers(state: State, layout: Layout) -> None:
    first, second = (len(used(layout, WON, seat)) for seat in (1, 2))
    if not first:
        raise BadSetup(say("{who} moves first, but has placed no pyramid", who=Who(1)))
    if not on_board(layout, last := opponent(state.mover)):
        reason = say(
            "It is {mover}'s turn, so {last} has just placed or jumped, and must have a pyramid"
            " on the board",
            mover=Who(state.mover),
            last=Who(last),
        )
        raise BadSetup(reason)
    if not second and (first > 1 or any(state.captures) or state.quiet > 1):
        reason = say(
            "{other} has placed no pyramid, so {starter} can have made only one move",
            starter=Who(1),
            other=Who(2),
        )
        raise BadSetup(reason)


def _check_scores(state: State) -> None:
    for seat, captures in enumerate(state.captures, 1):
        # One jump takes at most as many pyramids as a large has pips.
        has_just_scored = seat != state.mover and not state.quiet
        earlier = sorted(captures)[:-LARGE] if has_just_scored else captures
        if sum(earlier) >= WINNING_SCORE:
            reason = say(
                "{who} has captured fifteen pips or more, so the game would have ended earlier",
                who=Who(seat),
            )
            raise BadSetup(reason)
