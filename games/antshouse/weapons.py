"""What each weapon does, and which of them get in each other's way."""

from collections.abc import Sequence

from games.antshouse import story
from games.antshouse.pavement import Pavement
from games.antshouse.state import CONE, GLASS, Aim
from games.antshouse.water import SPLASH, waters_conflict


def next_in_line(pavement: Pavement, aimed: Sequence[Aim]) -> list[Aim]:
    """The one weapon that goes next, or else all those whose throwers must duel for it."""
    rivals = [aim for aim in aimed if aim.weapon == aimed[0].weapon]
    for aim in rivals:
        if not any(_conflict(pavement, aim, other) for other in rivals if other != aim):
            return [aim]
    return rivals


def drop_cone(pavement: Pavement, aim: Aim) -> None:
    """Leave a cone on its square, unless one lies there already."""
    if aim.square in pavement.cones:
        pavement.tell(story.cone_missed, aim)
        return
    pavement.cones[aim.square] = aim.seat
    pavement.restock(aim.seat, CONE, -1)
    pavement.tell(story.cone_landed, aim)


def splash(pavement: Pavement, aim: Aim) -> bool:
    """Wash away the ants beside a water's square, and say whether any of them moved."""
    moved = False
    for seat, square in sorted(pavement.ants.items()):
        if square not in SPLASH[aim.square]:
            continue
        away = SPLASH[aim.square][square]
        if away is not None and pavement.is_free(away):
            pavement.tell(story.washed, aim, seat, pavement.move(seat, away))
            moved = True
        else:
            pavement.tell(story.splash_blocked, aim, seat, away)
    return moved


def focus_glass(pavement: Pavement, aim: Aim) -> None:
    """Kill the ant on a glass's square, and burn the cone there."""
    if pavement.is_free(aim.square):
        pavement.tell(story.glass_missed, aim)
        return
    pavement.restock(aim.seat, GLASS, -1)
    for seat in pavement.seats_on(aim.square):
        was_laden = seat in pavement.laden
        pavement.remove(seat)
        pavement.tell(story.ant_burnt, aim, seat, was_laden)
    if owner := pavement.cones.pop(aim.square, None):
        pavement.restock(owner, CONE, +1)
        pavement.tell(story.cone_burnt, aim, owner)


def _conflict(pavement: Pavement, aim: Aim, other: Aim) -> bool:
    if aim.weapon == CONE:
        return aim.square == other.square and aim.square not in pavement.cones
    if aim.weapon == GLASS:
        return aim.square == other.square and not pavement.is_free(aim.square)
    return waters_conflict(pavement, aim.square, other.square)
