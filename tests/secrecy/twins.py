"""Twin games of open weapons, which differ only in the step that seat 2 fixes.

A story leads a table to some moment before the steps are shown. It returns the seats that must
not be able to tell the twins apart, with `None` for a spectator.
"""

import re
from contextlib import suppress
from itertools import zip_longest

import pytest

from icehouse.lib.refusals import Refusal
from icehouse.people.guests import new_guest
from icehouse.people.models import Person
from icehouse.tables.clock import TimeControl
from icehouse.tables.models import Offer
from icehouse.tables.services import moves, offers
from tests.support.tables import Party

OPTIONS = {"start": "corners", "weapons": "open"}
#: After this round, the weapons of the next are asked of seats 2, 3 and 1.
FIRST_ROUND = "1:b2 2:g7 3:b7 1:Cd4 2:pass 3:pass"
STEPS = ("f6", "h6")
OWNER = 2
OTHERS = (1, 3, None)

# Tokens against forgery, the ids of forms, and a digest of the lobby's table ids.
_TOKENS = r'"\w{64}"|(?:name="(?:id|form_id)" value=|data-lineup=)"[\w-]+"'


def lay(clock=None, **plan):
    clock = clock or TimeControl.fischer(600, 1)
    party = Party("antshouse", 3, OPTIONS, clock=clock, listed=True, **plan)
    return party.play(FIRST_ROUND)


def fixed(party, step):
    """The owner gives its step away in every manner that it can, and then fixes it."""
    for early_or_bad in ((party.table.turn, f"{step},Cd5"), (party.table.turn + 1, step)):
        with suppress(Refusal):
            moves.play(party.id, party[OWNER], *early_or_bad)
    party.play(f"2:{step}")
    moves.unseal(party.id, party[OWNER], party.table.turn)
    party.play(f"2:{step} 1:c3 3:c6")
    with suppress(Refusal):
        party.play(f"2:{step}")
    return OTHERS


def weapons_down(party, step):
    fixed(party, step)
    party.play("2:We5 3:Gf6")
    offers.make(party.id, party[3], Offer.DRAW)
    return OTHERS


def owner_leaves(party, step):
    fixed(party, step)
    party.play("2:We5 2:leave 3:Ge5")
    return OTHERS


def another_leaves(party, step):
    fixed(party, step)
    party.play("2:pass 3:leave")
    return OTHERS


def handed_over(party, step):
    fixed(party, step)
    party.people[OWNER] = new_guest("Bob's phone")
    offers.ask_for_seat(party.id, party.people[OWNER], party.table.invite, OWNER)
    for seat in (1, 3):
        offers.accept(party.id, party[seat], Offer.HANDOVER, party.table.turn)
    return (OWNER, None)


stories = pytest.mark.parametrize(
    "story",
    [fixed, weapons_down, owner_leaves, another_leaves, handed_over],
    ids=lambda story: story.__name__,
)


def anonymous(party, text):
    """A text less what differs between any two tables."""
    people = Person.objects.values_list("public_id", flat=True)
    for unique in (party.id, party.table.invite, *people):
        text = text.replace(unique, "")
    return re.sub(_TOKENS, "", text)


def differences(one, other):
    """For each pair of texts that differ, the place where they first do."""
    return [_around_the_parting(pair) for pair in zip(one, other, strict=True) if len({*pair}) > 1]


def _around_the_parting(texts):
    at = next(at for at, letters in enumerate(zip_longest(*texts)) if len({*letters}) > 1)
    return [text[max(0, at - 80) : at + 40] for text in texts]
