"""A table: one game, and everything agreed around it."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, TypeVar

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.db.models.base import ModelState
from django.urls import reverse
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

import games
from games import Event, Game, Match, Position, recaps
from games.core import Recap
from icehouse.lib.invites import Invite
from icehouse.people.models import ChatMode
from icehouse.tables.allowances import Allowances
from icehouse.tables.clock import Clock
from icehouse.tables.models.absences import Reservation
from icehouse.tables.models.seat import Seat

_Place = TypeVar("_Place", Seat, Reservation)
_Row = TypeVar("_Row", bound=models.Model)


class Status(models.TextChoices):
    OPEN = "open", _("Waiting for players")
    PLAYING = "playing", _("In progress")
    OVER = "over", pgettext_lazy("one table", "Finished")
    ABORTED = "aborted", _("Called off")


class Ending(models.TextChoices):
    """How a table ends, other than for one of its game's own reasons."""

    RESIGNED = "resigned", _("Resignation")
    TIMEOUT = "timeout", _("Out of time")
    CLAIMED = "claimed", _("Claimed from an absent player")
    AGREED = "agreed", _("Draw by agreement")
    ABORTED = "aborted", _("Aborted by a player")
    CANCELLED = "cancelled", _("Cancelled by the host")
    FORFEIT = "forfeit", _("No first move in time")
    DECLINED = "declined", _("Challenge declined")
    STOPPED = "stopped", _("Ended by an organiser")
    EXPIRED = "expired", _("Expired")
    ABANDONED = "abandoned", _("Only the computer was left")
    MODERATED = "moderated", _("Aborted by an admin")
    SAME_PERSON = "same_person", _("Both players were the same person")


class Offer(models.TextChoices):
    """What players can agree on."""

    DRAW = "draw", _("Draw")
    TAKEBACK = "takeback", pgettext_lazy("noun", "Takeback")
    REMATCH = "rematch", _("Rematch")
    HANDOVER = "handover", _("Handing over a seat")


class MatchBy(models.TextChoices):
    """What decides a match."""

    GAMES = "games", _("Games won")
    PIPS = "pips", _("Total pips")


def by_number(places: Iterable[_Place]) -> dict[int, _Place]:
    """Seats in their order, which a database's rows need not have."""
    return {place.number: place for place in sorted(places, key=lambda place: place.number)}


def _twin(row: _Row) -> _Row:
    """A shallow copy. `copy.copy` would look the model up and pickle its state."""
    twin = object.__new__(type(row))
    twin.__dict__ = vars(row).copy()
    twin._state = ModelState()  # It caches related rows.
    twin._state.db, twin._state.adding = row._state.db, False
    return twin


def new_table_id() -> str:
    # 59 bits, since an unlisted table is as private as its address. No look-alike characters.
    return get_random_string(12, "23456789abcdefghjkmnpqrstuvwxyz")


class Table(models.Model):
    """Change one only through `services`, and replace a JSON value rather than mutating it."""

    id = models.CharField(primary_key=True, max_length=12, default=new_table_id, editable=False)
    game = models.CharField(_("game"), max_length=32)
    status = models.CharField(_("status"), max_length=8, choices=Status, default=Status.OPEN)
    host = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        related_name="hosted",
        verbose_name=_("host"),
        db_index=False,
    )
    listed = models.BooleanField(_("listed"), default=False)
    open_to_anyone = models.BooleanField(default=False)
    #: The host plays every seat from one browser, for placeholders. It counts in nobody's record.
    one_device = models.BooleanField(default=False)
    #: Its seats go only to those who were challenged.
    is_challenge = models.BooleanField(default=False)
    #: Its seats were given out, as in an event.
    is_assigned = models.BooleanField(default=False)
    rated = models.BooleanField(_("rated"), default=False)
    #: A copy of its club's, so that drawing a table needs no join. The site's may be stricter.
    chat = models.CharField(max_length=8, choices=ChatMode, default="on", db_default="on")
    spectators_chat = models.BooleanField(default=True, db_default=True)
    invite_number = models.PositiveIntegerField(default=0)

    #: Where the game began, unless that was the usual start.
    stored_start = models.JSONField(null=True)
    stored_position = models.JSONField()
    stored_events = models.JSONField(default=list)
    #: Those of the turns before it in the same round, which the board goes on showing.
    stored_earlier = models.JSONField(default=list)
    last_moves = models.JSONField(default=list)
    stored_clock = models.JSONField(null=True)
    #: `[seat, move]` pairs. Secret: read them through `visibility` alone.
    sealed = models.JSONField(default=list)
    #: The seats whose fixed move was made by someone who has since handed the seat over.
    inherited = models.JSONField(default=list)
    #: The seats that have made a first move.
    movers = models.JSONField(default=list)
    #: Those that made none in time, or that an organiser put out. The game does not count for them.
    excused = models.JSONField(default=list)
    #: By `Offer`: the `turn` it was made in, the seats `agreed`, and its terms.
    offers = models.JSONField(default=dict)
    winners = models.JSONField(default=list)
    ending = models.CharField(_("ending"), max_length=32, blank=True)
    #: By an admin. Its result stands as it was, but counts in no record or rating.
    annulled = models.BooleanField(default=False, db_default=False)

    #: Guards moves. It rises with each turn played and each takeback.
    turn = models.PositiveIntegerField(default=0)
    #: The turns that stand, and how many of them were given as the opening.
    ply = models.PositiveIntegerField(default=0)
    opening = models.PositiveIntegerField(default=0)
    #: Those of them in which somebody moved, as opposed to leaving, drawing or aborting.
    turns = models.PositiveIntegerField(_("turns"), default=0)
    #: Rises with every change to the game or to what is said and agreed at it.
    version = models.PositiveIntegerField(default=0)
    #: Rises with every write to the row or its seats. It orders displays, and guards writes.
    revision = models.PositiveIntegerField(default=0)
    #: Rises when lines already shown must be drawn again, as after a takeback.
    edition = models.PositiveIntegerField(default=0)
    log_length = models.PositiveIntegerField(default=0)

    rematch = models.OneToOneField("self", models.PROTECT, null=True, related_name="previous")
    #: This game's place in its set, and by seat the `[wins, points]` of the games before it.
    set_number = models.PositiveIntegerField(default=1)
    tally = models.JSONField(default=list)
    #: How many games the set has, if it is a match.
    match_games = models.PositiveSmallIntegerField(default=0)
    match_by = models.CharField(max_length=8, choices=MatchBy, default=MatchBy.GAMES)
    #: False only in a match by pips that was begun before that rule.
    leaving_loses_match = models.BooleanField(default=True)

    #: How long each seat has for its first move.
    first_move_seconds = models.PositiveIntegerField(null=True)
    #: The clocks of `deadlines`.
    stored_patience = models.JSONField(null=True)
    stored_expiry = models.JSONField(null=True)

    watchers = models.PositiveIntegerField(default=0)
    #: The ids of the people with a part in the table who have it in view.
    looking = models.JSONField(default=list)

    created_at = models.DateTimeField(_("created"))
    #: When the present turn, or the wait for players, began.
    waiting_since = models.DateTimeField()
    moved_at = models.DateTimeField(_("last move"), null=True)
    ended_at = models.DateTimeField(_("ended"), null=True)
    #: When the worker must next look: for a clock, a bot or expiry.
    wake_at = models.DateTimeField(null=True)
    #: From its end until its log's `Pack` is made.
    awaits_packing = models.BooleanField(default=False)

    #: Not stored: false just after a write that no page shows, such as a bot's lease.
    is_news = True

    class Meta:
        verbose_name = _("table")
        verbose_name_plural = _("tables")
        indexes = [
            models.Index(fields=["created_at"], name="table_by_date"),
            models.Index(fields=["host", "ended_at"], name="table_by_host"),
            models.Index(fields=["moved_at"], name="table_by_last_move"),
            models.Index(fields=["game", "created_at"], name="table_by_game"),
            models.Index(fields=["status", "created_at"], name="table_by_status"),
            models.Index(fields=["ending", "created_at"], name="table_by_ending"),
            models.Index(fields=["created_at"], name="table_rated", condition=Q(rated=True)),
            models.Index(fields=["created_at"], name="table_annulled", condition=Q(annulled=True)),
            models.Index(
                fields=["status", "created_at"], name="table_listed", condition=Q(listed=True)
            ),
            models.Index(
                fields=["status", "ended_at"], name="table_listed_by_end", condition=Q(listed=True)
            ),
            models.Index(
                fields=["status", "game", "ended_at"],
                name="table_listed_by_game",
                condition=Q(listed=True),
            ),
            models.Index(
                fields=["wake_at"], name="table_waking", condition=Q(wake_at__isnull=False)
            ),
            models.Index(
                fields=["ended_at"], name="table_to_pack", condition=Q(awaits_packing=True)
            ),
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        """The address for watching. It is not an invite."""
        return reverse("tables:table", args=[self.id])

    def fork(self) -> "Table":
        """A copy to change, while others go on reading this one."""
        twin = _twin(self)
        twin.seating = {number: _twin(seat) for number, seat in self.seating.items()}
        return twin

    @property
    def invitation(self) -> Invite:
        return Invite("icehouse.invite", self.id, self.invite_number)

    @property
    def invite(self) -> str:
        """The secret that opens a seat."""
        return self.invitation.secret

    @property
    def invite_path(self) -> str:
        return reverse("tables:invite", args=[self.id, self.invite])

    @property
    def rules(self) -> Game[Any]:
        return games.game(self.game)

    @property
    def start(self) -> Position:
        """The position before any turn, its opening included."""
        if self.stored_start:
            return Position.load(self.rules, self.stored_start)
        return Position.start(self.rules, self.position.seats, **dict(self.position.options))

    @property
    def is_set_up(self) -> bool:
        """Whether play began at a chosen position, or after given turns."""
        return bool(self.stored_start or self.opening)

    @cached_property
    def position(self) -> Position:
        return Position.load(self.rules, self.stored_position)

    @cached_property
    def events(self) -> tuple[Event, ...]:
        """What happened in the last turn played."""
        return tuple(map(Event.load, self.stored_events))

    @cached_property
    def earlier(self) -> tuple[Event, ...]:
        """What happened before that, in the same round."""
        return tuple(map(Event.load, self.stored_earlier))

    @property
    def recap(self) -> Recap:
        """The two together, as a board at rest shows them."""
        return recaps.recap(self.position, self.earlier + self.events)

    @cached_property
    def seating(self) -> dict[int, Seat]:
        """The seats that are taken, by number and in order."""
        return by_number(self.seats.all())

    @cached_property
    def reserved(self) -> dict[int, Reservation]:
        """The seats that are kept for people who have yet to answer, by number."""
        if not (self.is_challenge and self.status == Status.OPEN):
            return {}
        return by_number(self.reservations.select_related("person"))

    @cached_property
    def allows(self) -> Allowances:
        return Allowances.of(
            game_has_takebacks=self.rules.allows_takebacks,
            game_has_premoves=type(self.rules).provisional_menu is not Game.provisional_menu,
            game_has_threats=type(self.rules).threats is not Game.threats,
            game_alternates=self.rules.alternating,
            has_clock=bool(self.stored_clock),
            is_slow=self.is_slow,
            is_first_of_set=self.set_number == 1,
            rated=self.rated,
            is_assigned=self.is_assigned,
            is_challenge=self.is_challenge,
            open_to_anyone=self.open_to_anyone,
            one_device=self.one_device,
        )

    @property
    def is_slow(self) -> bool:
        """Whether it is played over days."""
        return bool((clock := self.clock) and clock.control.per_move)

    @property
    def is_on_offer(self) -> bool:
        """Whether it waits in the lobby for whoever comes."""
        return self.listed and self.open_to_anyone and self.status == Status.OPEN

    @property
    def match(self) -> Match:
        return Match(self.position, tuple((seat, move) for seat, move in self.sealed))

    @property
    def clock(self) -> Clock | None:
        return Clock.load(self.stored_clock) if self.stored_clock else None

    @property
    def patience(self) -> Clock | None:
        return Clock.load(self.stored_patience) if self.stored_patience else None

    @property
    def expiry(self) -> Clock | None:
        return Clock.load(self.stored_expiry) if self.stored_expiry else None

    @property
    def forfeit_at(self) -> int | None:
        """When, on the clocks' time, a first move is next missed."""
        return clock.deadline if (clock := self.patience) and not self.is_under_way else None

    @property
    def has_ended(self) -> bool:
        return self.status in (Status.OVER, Status.ABORTED)

    @property
    def waiting(self) -> tuple[int, ...]:
        """The seats that owe a move."""
        if self.status != Status.PLAYING:
            return ()
        return self.match.waiting if self.sealed else self.position.awaited

    @property
    def free_seats(self) -> list[int]:
        if self.status != Status.OPEN:
            return []
        return [seat for seat in range(1, self.position.seats + 1) if seat not in self.seating]

    @property
    def is_under_way(self) -> bool:
        """Whether every seat has made its first move. Until then no clock runs."""
        return all(seat in self.movers for seat in self.position.remaining)

    def seat_of(self, person_id: int | None) -> Seat | None:
        """Where a person sits, if they do."""
        if person_id is None:
            return None
        return next((seat for seat in self.seating.values() if seat.person_id == person_id), None)

    def reservation_of(self, person_id: int | None) -> Reservation | None:
        return next((kept for kept in self.reserved.values() if kept.person_id == person_id), None)
