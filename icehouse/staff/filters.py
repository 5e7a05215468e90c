"""The filters beside the list of tables. None asks for counts, which would be slow."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from icehouse.cases.models import Case
from icehouse.people.models import Person
from icehouse.staff.labels import ending_labels, game_titles
from icehouse.tables.models import Seat, Status, Table
from icehouse.tables.presenters.labels import person_name

WORKER_LATE = timedelta(minutes=1)
IDLE = timedelta(days=7)


def stuck() -> Q:
    """The worker is late for a table, or its game has stalled with no clock running to end it."""
    now = timezone.now()
    no_clock_runs = Q(stored_clock__isnull=True) | Q(stored_clock__2=[])  # `Clock.running`
    stalled = Q(status=Status.PLAYING, waiting_since__lt=now - IDLE) & no_clock_runs
    overdue = Q(wake_at__lt=now - WORKER_LATE)
    return Q(status__in=[Status.OPEN, Status.PLAYING]) & (overdue | stalled)


def reported_ids() -> QuerySet[Case, str]:
    """Of the tables with a case that waits, about the game or a line of its chat."""
    waiting = Case.objects.waiting().filter(study_id="")
    return waiting.exclude(table=None).order_by().values_list("table", flat=True)


def tables_of(person_id: int) -> Q:
    """The condition for the tables at which someone sits, or which they host."""
    seated = Seat.objects.filter(person=person_id).values("table_id")
    return Q(pk__in=seated.union(Table.objects.filter(host=person_id).values("id")))


class Choice(admin.SimpleListFilter):
    """Picks one of `options`. By default that is a value of the column `parameter_name`."""

    parameter_name: str

    def options(self) -> dict[str, Any]:
        raise NotImplementedError

    def condition(self, value: str) -> Q:
        return Q((self.parameter_name, value))

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return list(self.options().items())

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if (value := self.value()) is None:
            return queryset
        if value not in self.options():
            raise IncorrectLookupParameters
        return queryset.filter(self.condition(value))


class _Game(Choice):
    title, parameter_name = _("game"), "game"

    def options(self) -> dict[str, Any]:
        return game_titles()


class _Status(Choice):
    title, parameter_name = _("status"), "status"

    def options(self) -> dict[str, Any]:
        return dict(Status.choices)


class _Ending(Choice):
    title, parameter_name = _("how it ended"), "ending"

    def options(self) -> dict[str, Any]:
        return ending_labels()


class _Attention(Choice):
    title, parameter_name = _("need of attention"), "attention"

    def options(self) -> dict[str, Any]:
        return {"reported": _("Reported"), "stuck": _("Stuck")}

    def condition(self, value: str) -> Q:
        return Q(pk__in=reported_ids()) if value == "reported" else stuck()


class _YesOrNo(Choice):
    """By default `parameter_name` is a column that is true or false."""

    def options(self) -> dict[str, Any]:
        return {"yes": _("Yes"), "no": _("No")}

    def holds(self) -> Q:
        return Q((self.parameter_name, True))

    def condition(self, value: str) -> Q:
        return self.holds() if value == "yes" else ~self.holds()


class _Rated(_YesOrNo):
    title, parameter_name = _("rated"), "rated"


class _Annulled(_YesOrNo):
    title, parameter_name = _("annulled"), "annulled"


class _InEvent(_YesOrNo):
    title, parameter_name = _("in an event"), "event"

    def holds(self) -> Q:
        return Q(is_assigned=True)


class _AgainstComputer(_YesOrNo):
    title, parameter_name = _("against the computer"), "computer"

    def holds(self) -> Q:
        return Q(Exists(Seat.objects.filter(table=OuterRef("pk")).exclude(bot="")))


class _LastMove(Choice):
    title, parameter_name = _("last move"), "moved"

    def options(self) -> dict[str, Any]:
        return {
            "hour": _("Past hour"),
            "day": _("Past 24 hours"),
            "week": _("Past 7 days"),
            "earlier": _("Over 7 days ago"),
            "never": _("No move yet"),
        }

    def condition(self, value: str) -> Q:
        now = timezone.now()
        return {
            "hour": Q(moved_at__gte=now - timedelta(hours=1)),
            "day": Q(moved_at__gte=now - timedelta(days=1)),
            "week": Q(moved_at__gte=now - timedelta(days=7)),
            # Nearly every table. Asked as a range, SQLite would sort them all to find one page.
            "earlier": Q(moved_at__isnull=False) & ~Q(moved_at__gte=now - timedelta(days=7)),
            "never": Q(moved_at__isnull=True),
        }[value]


class _Person(Choice):
    """One person's tables. It shows only once their page has led here."""

    title, parameter_name = _("person"), "person"

    def options(self) -> dict[str, Any]:
        return dict(self.lookup_choices)

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        if (value := self.value()) is None:
            return []
        try:
            return [(value, person_name(Person.objects.get(pk=value)))]
        except (ValueError, Person.DoesNotExist):
            raise IncorrectLookupParameters from None

    def condition(self, value: str) -> Q:
        return tables_of(int(value))


class _Date(admin.ListFilter):
    """The days on which tables were created, from `since` to `until` inclusive."""

    title = _("date created")
    template = "staff/date_filter.html"

    def __init__(self, request: HttpRequest, params: Any, model: Any, model_admin: Any) -> None:
        super().__init__(request, params, model, model_admin)
        self.since, self.until = (_day(params.pop(name, [""])[-1]) for name in _DAYS)
        self.other_parameters = [pair for pair in request.GET.items() if pair[0] not in _RESET]

    def has_output(self) -> bool:
        return True

    def expected_parameters(self) -> list[str | None]:
        return [*_DAYS]

    def choices(self, changelist: Any) -> Iterator[Any]:
        today = timezone.now().date()
        for label, since in [
            (_("Any date"), None),
            (_("Today"), today),
            (_("Past 7 days"), today - timedelta(days=6)),
            (_("Past 30 days"), today - timedelta(days=29)),
        ]:
            yield {
                "display": label,
                "selected": (self.since, self.until) == (since, None),
                "query_string": changelist.get_query_string({"since": since, "until": None}),
            }

    def queryset(self, request: HttpRequest, queryset: QuerySet[Table]) -> QuerySet[Table]:
        if self.since:
            queryset = queryset.filter(created_at__gte=datetime.combine(self.since, time.min, UTC))
        if self.until:
            queryset = queryset.filter(created_at__lte=datetime.combine(self.until, time.max, UTC))
        return queryset


def _day(text: str) -> date | None:
    try:
        return date.fromisoformat(text) if text else None
    except ValueError:
        raise IncorrectLookupParameters from None


_DAYS = ("since", "until")
_RESET = (*_DAYS, "p")  # New dates start again from the first page.

_KINDS = (_Rated, _InEvent, _AgainstComputer, _Annulled)
FILTERS = (_Person, _Attention, _Game, _Status, *_KINDS, _LastMove, _Date, _Ending)
PARAMETERS = {"person", "attention", "game", "status", "moved", "ending", *_DAYS}
PARAMETERS |= {each.parameter_name for each in _KINDS}
