"""What a table allows. It follows from the terms that the table was laid on, and never changes."""

from datetime import timedelta
from typing import NamedTuple

#: With no clock: how long a stranger, and how long a friend, must be gone for a claim.
CLAIM_AFTER = timedelta(minutes=15)
CLAIM_FROM_FRIEND_AFTER = timedelta(days=7)


class Allowances(NamedTuple):
    """Pages, the API and the services read this. `policy` adds who may, and when."""

    takebacks: bool
    #: The computer's help while the game runs: hints, advice and the spectators' evaluation bar.
    advice: bool
    #: Being shown which of one's pieces can be taken next turn.
    threats: bool
    #: Making a move ahead of one's turn. Only an open page keeps it, and none stays open for days.
    premoves: bool
    #: Leaving answers with the server, which plays them when the opponent has moved.
    plans: bool
    #: Calling the game off, until everyone has moved.
    aborts: bool
    #: Standing up, and removing a player, until the first move.
    reseating: bool
    #: Whether its free seats go to whoever has the invite.
    invites: bool
    #: Giving an absent player's seat to another browser. An opponent could ask, approve and resign.
    handovers: bool
    rematches: bool
    rating: bool
    #: Whether the host can put the computer in a free seat.
    bots: bool
    #: Whether a player's holiday stops their time.
    holidays: bool
    #: How long an awaited player must be gone to be claimed against, if anyone can be.
    claim_after: timedelta | None

    @staticmethod
    def of(
        *,
        game_has_takebacks: bool,
        game_has_premoves: bool,
        game_has_threats: bool,
        game_alternates: bool,
        has_clock: bool,
        is_slow: bool,
        is_first_of_set: bool,
        rated: bool,
        is_assigned: bool,
        is_challenge: bool,
        open_to_anyone: bool,
        one_device: bool,
    ) -> "Allowances":
        is_casual = not (rated or is_assigned)
        patience = CLAIM_AFTER if open_to_anyone else CLAIM_FROM_FRIEND_AFTER
        is_leisurely = is_slow or not (has_clock or open_to_anyone or is_assigned)
        return Allowances(
            takebacks=is_casual and game_has_takebacks,
            advice=is_casual,
            threats=is_casual and game_has_threats,
            premoves=game_has_premoves and not is_slow,
            plans=game_alternates and is_slow and not one_device,
            aborts=not is_assigned,
            reseating=is_first_of_set and not (is_assigned or one_device),
            invites=not (is_assigned or is_challenge),
            handovers=is_casual,
            rematches=not is_assigned,
            rating=rated,
            bots=is_casual and not is_challenge,
            holidays=is_leisurely and not one_device,
            claim_after=None if has_clock or one_device else patience,
        )
